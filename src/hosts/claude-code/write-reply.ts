import type { Reply, ReplyAction } from '../adapter.ts';
import type { EventOf, HookEvent } from '../event.ts';
import { asFields, type Fields } from '../payload.ts';
import { findBlockReason, wrapReply, writeBlock, type ReplyParts } from '../reply-parts.ts';

type CallEvent = EventOf<'before-tool' | 'permission'>;

export function writeReply(event: HookEvent, reply: Reply, payload: unknown): object | undefined {
  const parts = writeAction(event, reply.action, asFields(asFields(payload).tool_input));
  return wrapReply(payload, parts, carriesContext(event) && reply.context, carriesNotice(event) && reply.notice);
}

/** Not the end of a turn: context there would start the agent again. */
export function carriesContext({ kind }: HookEvent): boolean {
  return ['session-start', 'prompt', 'before-tool', 'after-tool', 'calls-settled', 'subagent-start'].includes(kind);
}

/** What is said inside a subagent stays out of the main window. */
export function carriesNotice({ kind, subagent }: HookEvent): boolean {
  return !subagent && ['session-start', 'prompt', 'before-tool', 'after-tool', 'turn-end'].includes(kind);
}

function writeAction(event: HookEvent, action: ReplyAction | undefined, input: Fields): ReplyParts {
  if (event.kind === 'before-tool' || event.kind === 'permission') {
    // A plan's dialog stays open unless the approval carries the input.
    if (action?.kind === 'allow') return writeAllow(event, event.call.kind === 'plan' ? input : undefined);
    if (action?.kind === 'answer') return writeAnswers(event, action.answers, input);
    if (action?.kind === 'prompt') {
      const ask = { permissionDecision: 'ask', permissionDecisionReason: action.reason };
      return event.kind === 'before-tool' ? { specific: ask } : {};
    }
  }
  const reason = findBlockReason(event, action);
  return reason ? writeBlock(event, reason) : {};
}

function writeAnswers(event: CallEvent, chosen: readonly (readonly string[])[], input: Fields): ReplyParts {
  if (event.call.kind !== 'question') return {};
  const answers = event.call.questions.map(({ text }, index) => [text, chosen[index]?.join(', ') ?? '']);
  return writeAllow(event, { ...input, answers: Object.fromEntries(answers) });
}

function writeAllow(event: CallEvent, updatedInput: Fields | undefined): ReplyParts {
  const update = updatedInput && { updatedInput };
  if (event.kind === 'permission') return { specific: { decision: { behavior: 'allow', ...update } } };
  return { specific: { permissionDecision: 'allow', ...update } };
}
