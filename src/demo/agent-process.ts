import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import { errorMessage } from '../text/format.ts';
import { removeDemoFolder } from './demo-folder.ts';
import { playTurn, sendEvent, type Agent } from './play-turn.ts';
import type { AgentReport, AgentSetup, Turn } from './script.ts';

/** The life of one scripted agent: it is sent its setup, then turns, until the demo that started it goes away. */
export async function serveTurns(): Promise<void> {
  if (!process.connected) throw new Error('This command is started by `paqad demo`.');
  const demoGone = new AbortController();
  const { signal } = demoGone;
  process.once('disconnect', () => demoGone.abort());
  const report = (message: AgentReport): void => {
    if (process.connected) process.send?.(message);
  };
  const messages = on(process, 'message', { signal });
  report({ kind: 'ready', text: '' });
  const [setup] = (await messages.next()).value as [AgentSetup];
  const agent: Agent = {
    ...setup,
    sessionId: randomUUID(),
    signal,
    remark: (text) => report({ kind: 'remark', text }),
  };
  try {
    await sendEvent(agent, { kind: 'session-start' });
    for await (const [turn] of messages) report(await playTurn(agent, turn as Turn));
  } catch (error) {
    report({ kind: 'failed', text: errorMessage(error) });
  } finally {
    // A demo that was killed cannot tidy up after itself.
    if (signal.aborted) removeDemoFolder(setup.demoFolder);
    else process.disconnect();
  }
}
