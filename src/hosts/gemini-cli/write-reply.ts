import type { Reply } from '../adapter.ts';
import type { HookEvent } from '../event.ts';
import { findBlockReason, joinTexts, wrapReply } from '../reply-parts.ts';

/** No reply skips Gemini CLI's own prompt, so `allow` is silence. */
export function writeReply(event: HookEvent, reply: Reply, payload: unknown): object | undefined {
  const reason = findBlockReason(event, reply.action);
  const parts = reason ? { top: { decision: 'deny', reason } } : {};
  // The window shows neither a denied call nor its reason.
  const denial = event.kind === 'before-tool' && reason && describeDenial(reply, reason);
  const notice = joinTexts(denial, reply.notice);
  return wrapReply(payload, parts, carriesContext(event) && reply.context, carriesNotice(event) && notice);
}

export function carriesContext({ kind }: HookEvent): boolean {
  return ['session-start', 'prompt', 'after-tool'].includes(kind);
}

export function carriesNotice({ kind }: HookEvent): boolean {
  return ['session-start', 'prompt', 'before-tool', 'after-tool', 'turn-end'].includes(kind);
}

function describeDenial({ action }: Reply, reason: string): string {
  if (action?.kind === 'answer') return `Answered in paqad: ${action.answers.flat().join(', ')}`;
  return /^paqad\b/.test(reason) ? reason : `paqad: ${reason}`;
}
