import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { binPath } from '../setup/self.ts';
import { listAgentEnv } from './demo-folder.ts';
import type { AgentReport, AgentSetup, Turn } from './script.ts';

export type RunningAgent = {
  play(turn: Turn, remark: (text: string) => void): Promise<AgentReport>;
  stop(): Promise<void>;
};

/** Each agent is a process of its own, as the dashboard tells sessions apart and follows their life by that. */
export async function startAgent(setup: AgentSetup): Promise<RunningAgent> {
  // Detached, so that it outlives a closed terminal long enough to end its hook and remove the folder.
  const child = fork(binPath(), ['demo-agent'], { env: listAgentEnv(), stdio: 'ignore', detached: true });
  const exited = once(child, 'exit');
  const reports = on(child, 'message', { close: ['disconnect'] });
  const nextReport = async (): Promise<AgentReport> => {
    const [report] = ((await reports.next()).value ?? []) as [AgentReport?];
    if (!report || report.kind === 'failed') throw new Error(report?.text ?? `The ${setup.host} agent has ended.`);
    return report;
  };
  await nextReport();
  child.send(setup);
  return {
    async play(turn, remark) {
      if (child.connected) child.send(turn);
      let report = await nextReport();
      for (; report.kind === 'remark'; report = await nextReport()) remark(report.text);
      return report;
    },
    async stop() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
