import type { HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { adoptChanges, offerChanges } from './hand-over.ts';
import { nameCall, takeOpenCalls, type OpenCall } from './open-calls.ts';
import { recordEnd, recordLateEnd, recordStart } from './record-calls.ts';
import { addRoot, listRoots } from './track.ts';

export const snapshotsPart: HookPart = { observe, beforeRun: (context) => recordStart(context, context.facts) };

async function observe(context: HookContext): Promise<void> {
  const { event, facts, session } = context;
  switch (event.kind) {
    case 'after-tool': {
      const ended = nameCall(event.call);
      // A command that fails has still run. An edit that fails has not.
      const finished = !event.failed || event.call.kind !== 'edit';
      const count = await endCalls(context, (name) => name === ended, finished);
      if (count === 0 && finished && facts) await recordLateEnd(context, facts);
      return;
    }
    case 'calls-settled':
      await endCalls(context, (name) => event.calls.some((call) => nameCall(call) === name));
      return;
    case 'subagent-stop':
      await endCalls(context, (_name, { subagent }) => subagent === event.subagent?.id);
      return;
    case 'turn-end':
      await endCalls(context, (_name, { subagent }) => subagent === undefined || event.backgroundAgents === 0);
      return;
    case 'interrupt':
    case 'session-end':
      // Hosts give these hooks little time, so the offer does not wait for a snapshot.
      offerChanges(session);
      if ((await endCalls(context, (_name, { subagent }) => !subagent || event.kind === 'session-end')) > 0)
        offerChanges(session);
      return;
    case 'session-start':
      return event.source === 'clear' ? adoptChanges(context) : undefined;
    case 'prompt':
      // The host starts a turn by itself when a background command has ended.
      if (!event.typed) for (const root of listRoots(session.key, 'background')) addRoot(session.key, 'touched', root);
      return;
    default:
  }
}

async function endCalls(
  context: HookContext,
  isOver: (name: string, open: OpenCall) => boolean,
  finished = false,
): Promise<number> {
  const calls = takeOpenCalls(context.session.key, isOver);
  // Without ids, an earlier call of the same text has the same name. The person may have refused it.
  const isLatest = ({ root, start }: OpenCall): boolean =>
    !calls.some((other) => other.root === root && other.start.at > start.at);
  for (const open of calls) await recordEnd(context, open, finished && isLatest(open));
  return calls.length;
}
