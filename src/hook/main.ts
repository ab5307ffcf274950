import { readFileSync, writeFileSync } from 'node:fs';
import type { Reply } from '../hosts/adapter.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import { WAKE_OPTION } from '../hosts/claude-code/wake.ts';
import { HOST_IDS, type HookEvent } from '../hosts/event.ts';
import { asFields } from '../hosts/payload.ts';
import { receiveEvent } from '../hosts/receive-event.ts';
import type { Enforcement } from '../sessions/session-ref.ts';
import { claimEvent } from './claim-event.ts';
import { createContext, type HookContext } from './context.ts';
import { reportFault } from './faults.ts';
import { handleEvent } from './handle-event.ts';
import { mergeReplies } from './merge-replies.ts';

/** Thirty seconds before the host's own timeout, which would let a held call through. */
const DEFAULT_DEADLINE_SECS = 3570;

/** Runs `paqad hook HOST [--deadline-secs N]`. Resolves to a name for the code that ran, which the code cache uses. */
export async function runHook(args: readonly string[]): Promise<string> {
  const host = HOST_IDS.find((id) => args.includes(id));
  if (!host) {
    writeFileSync(2, `Usage: paqad hook <${HOST_IDS.join('|')}> [--deadline-secs N]\nReads one hook event on stdin.\n`);
    // Any other failing code would make some hosts refuse the call.
    process.exitCode = args.includes('--help') ? 0 : 1;
    return 'usage';
  }
  const adapter = ADAPTERS[host];
  const input = readFileSync(0);
  const received = receiveEvent(adapter, input);
  if (!received) return 'unknown';

  const { event, payload } = received;
  if (asFields(payload).paqad_probe === true) {
    const { answerProbe } = await import('../doctor/answer-probe.ts');
    writeFileSync(1, `${JSON.stringify(await answerProbe(event))}\n`);
    return 'probe';
  }
  if (args.includes(WAKE_OPTION)) {
    // A failure only leaves the agent to be woken another way.
    await (await import('../messages/waiter.ts')).waitToWake(event).catch(() => {});
    return 'wake';
  }
  const entry = args.includes('--project') ? 'project' : 'user';
  if (adapter.runsDuplicates && !claimEvent(event, input, entry)) return 'duplicate';
  const { reply, enforcement } = await decide(event, args);
  const output = adapter.writeReply(event, reply, payload);
  if (output) writeFileSync(1, `${JSON.stringify(output)}\n`);
  return [host, event.kind, 'call' in event ? event.call.kind : '', enforcement, reply.action?.kind].join('.');
}

async function decide(event: HookEvent, args: readonly string[]): Promise<{ reply: Reply; enforcement?: Enforcement }> {
  const given = /--deadline-secs[= ]?(\S*)/.exec(args.join(' '))?.[1];
  const seconds = Number(given) > 0 ? Number(given) : undefined;
  let context: HookContext | undefined;
  try {
    context = createContext(event, Date.now() + (seconds ?? DEFAULT_DEADLINE_SECS) * 1000);
    if (given !== undefined && seconds === undefined) {
      context.warnOnce(`paqad: --deadline-secs needs a positive number, not "${given}", so it was ignored.`);
    }
    const reply = await handleEvent(context);
    const { enforcement } = context.project;
    return { reply: enforcement === 'record' ? {} : mergeReplies([reply, ...context.asides]), enforcement };
  } catch (error) {
    return { reply: reportFault(error, event, context?.session) };
  }
}
