import type { ReplyAction } from './adapter.ts';
import type { HookEvent, Question } from './event.ts';
import { asFields, type Fields } from './payload.ts';

/** What one reply says, before it is wrapped in the envelope that all three hosts share. */
export type ReplyParts = { readonly top?: Fields; readonly specific?: Fields };

/** Leaves out whatever is empty: Codex rejects a reply with a field that the event does not have. */
export function wrapReply(
  payload: unknown,
  parts: ReplyParts,
  context: string | false | undefined,
  notice: string | false | undefined,
): object | undefined {
  const specific = { ...parts.specific, ...(context && { additionalContext: replaceLoneSurrogates(context) }) };
  const hookEventName = asFields(payload).hook_event_name;
  const reply = {
    ...parts.top,
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName, ...specific } }),
    ...(notice && { systemMessage: replaceLoneSurrogates(notice) }),
  };
  return Object.keys(reply).length > 0 ? reply : undefined;
}

/** Stops an event on Claude Code or Codex CLI. */
export function writeBlock(event: HookEvent, reason: string): ReplyParts {
  if (event.kind === 'before-tool')
    return { specific: { permissionDecision: 'deny', permissionDecisionReason: reason } };
  if (event.kind === 'permission') return { specific: { decision: { behavior: 'deny', message: reason } } };
  return { top: { decision: 'block', reason } };
}

/**
 * Why the event is to be stopped; nothing when the action stops nothing here. A host that cannot take an answer or
 * open its prompt gets a refusal instead. Never empty, because Codex runs a call that is denied without a reason.
 */
export function findBlockReason(event: HookEvent, action: ReplyAction | undefined): string | undefined {
  if (!action || action.kind === 'allow') return undefined;
  if (action.kind === 'answer') {
    const asked = event.kind === 'before-tool' && event.call.kind === 'question' ? event.call.questions : undefined;
    return asked && replaceLoneSurrogates(describeAnswers(asked, action.answers));
  }
  const reason = replaceLoneSurrogates(action.reason).trim();
  if (action.kind === 'send-back') {
    const ending = event.kind === 'turn-end' || event.kind === 'subagent-stop';
    return ending ? reason || 'paqad sent this turn back. Check your work before you finish.' : undefined;
  }
  const refusable = event.kind === 'before-tool' || event.kind === 'permission' || event.kind === 'prompt';
  return refusable ? reason || 'Refused in paqad, with no reason given. Ask the user how to go on.' : undefined;
}

export function joinTexts(...texts: readonly (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

function describeAnswers(questions: readonly Question[], answers: readonly (readonly string[])[]): string {
  return joinTexts(
    'This is not an error: the user answered in paqad, so the question was not shown again. Go on with these answers.',
    ...questions.map(({ text }, index) => `Question: ${text}\nAnswer: ${answers[index]?.join(', ') || '(none)'}`),
  );
}

/** Shortening a text can cut an emoji in half, and Codex cannot parse JSON that holds such a half. */
function replaceLoneSurrogates(text: string): string {
  return text.replace(/[\uD800-\uDFFF]/gu, '\uFFFD');
}
