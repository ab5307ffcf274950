import type { HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import type { Reply } from '../hosts/adapter.ts';
import { inboxPath } from '../sessions/inbox.ts';
import { listFolder } from '../state/files.ts';

export const messagesPart: HookPart = { observe };

/** Runs after every other part, because what a reply has room for depends on what it says already. */
export async function deliverMessages(context: HookContext, soFar: Reply): Promise<Reply | undefined> {
  const { event, session, project } = context;
  if (event.subagent || soFar.action) return undefined;
  const mayCarry = project.enforcement !== 'record' && listFolder(inboxPath(session.key)).length > 0;
  const reply = mayCarry ? (await import('./carry.ts')).carryMessages(context, soFar) : undefined;
  if (event.kind === 'turn-end' && !reply?.action && /[?？؟]/.test(event.message.slice(-1000))) {
    (await import('./closing-question.ts')).noteClosingQuestion({ ...context, event });
  }
  return reply;
}

async function observe({ event, session }: HookContext): Promise<void> {
  if (event.kind === 'session-start' && event.source === 'clear') (await import('./carry.ts')).adoptMessages(session);
}
