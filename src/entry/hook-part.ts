import type { CallContext, HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { announceCaller, withdrawCaller } from './callers.ts';
import { entryGate, permitFrameworkRead, showsFramework } from './entry-gate.ts';
import { forgetLoad, markLoaded } from './loaded.ts';
import { permitOwnCommands } from './own-commands.ts';
import { findPaqadRuns } from './paqad-command.ts';

export const entryPart: HookPart = {
  observe,
  gates: [entryGate],
  permit: (context) =>
    context.project.enforcement === 'full' ? (permitOwnCommands(context) ?? permitFrameworkRead(context)) : undefined,
  beforeRun: announce,
};

/** Loads are followed in any project, because a session may go on to write into one that has gates. */
function observe(context: HookContext): void {
  const { event, session, facts } = context;
  switch (event.kind) {
    case 'session-start':
    case 'compact':
      forgetLoad(session.key, event.subagent?.id);
      break;
    case 'after-tool':
      if (showsFramework({ ...context, event })) markLoaded(session.key, event.subagent?.id);
      if (event.call.kind === 'shell' && findPaqadRuns(facts?.shell).length > 0) {
        withdrawCaller(session.key, event.call.command);
      }
      break;
    case 'turn-end':
    case 'session-end':
      withdrawCaller(session.key);
      break;
    default:
  }
}

function announce({ facts: { call, shell }, session: { host, key, pid } }: CallContext): void {
  const runs = findPaqadRuns(shell).map(({ args }) => args);
  if (call.kind === 'shell' && runs.length > 0) announceCaller({ host, key, pid, runs, at: Date.now() }, call.command);
}
