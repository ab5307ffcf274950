import type { Reply } from '../adapter.ts';
import type { HookEvent } from '../event.ts';
import { findBlockReason, joinTexts, wrapReply, writeBlock, type ReplyParts } from '../reply-parts.ts';

/** Codex drops a reply that holds anything it does not expect, and then runs the call. */
export function writeReply(event: HookEvent, reply: Reply, payload: unknown): object | undefined {
  const reason = findBlockReason(event, reply.action);
  const parts = reason ? writeBlock(event, reason) : writeAllow(event, reply);
  // The model's own script can swallow a denial, but not context.
  const context = joinTexts(event.kind === 'before-tool' && reason, reply.context);
  return wrapReply(payload, parts, carriesContext(event) && context, carriesNotice(event) && reply.notice);
}

export function carriesContext({ kind }: HookEvent): boolean {
  return ['session-start', 'prompt', 'before-tool', 'after-tool', 'subagent-start'].includes(kind);
}

export function carriesNotice({ kind, subagent }: HookEvent): boolean {
  return !subagent && ['session-start', 'prompt', 'before-tool', 'permission', 'after-tool', 'turn-end'].includes(kind);
}

/** Before a tool runs, silence is the only way to let it through. */
function writeAllow(event: HookEvent, { action }: Reply): ReplyParts {
  const allowed = event.kind === 'permission' && action?.kind === 'allow';
  return allowed ? { specific: { decision: { behavior: 'allow' } } } : {};
}
