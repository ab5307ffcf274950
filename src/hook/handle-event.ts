import type { Reply } from '../hosts/adapter.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { takeMessages } from '../sessions/inbox.ts';
import { answerPrompt } from './answer-prompt.ts';
import type { CallContext, HookContext } from './context.ts';
import { gateCall } from './gate-call.ts';
import { journalEvent } from './journal-event.ts';
import { mergeReplies } from './merge-replies.ts';

export async function handleEvent(context: HookContext): Promise<Reply> {
  const { event, adapter, session } = context;
  journalEvent(context);
  const isCall = event.kind === 'before-tool' || event.kind === 'permission';
  const reply = isCall ? await decideCall({ ...context, event }) : {};
  const canDeliver = adapter.carriesContext(event) && !event.subagent && !isCall;
  const messages = canDeliver ? takeMessages(session.key) : [];
  return mergeReplies([reply, ...messages.map((text) => ({ context: text }))]);
}

async function decideCall(context: CallContext): Promise<Reply> {
  const { event, adapter } = context;
  const isPrompt =
    event.kind === 'permission' || (event.call.kind === 'question' && adapter.answersQuestionsOn === event.kind);
  const reply = await (isPrompt ? answerPrompt(context) : gateCall(context));
  // Most hosts send no later event for a call that a hook settled.
  if (reply.action?.kind === 'refuse' || reply.action?.kind === 'answer') {
    context.record({ type: 'tool-end', calls: [fingerprintCall(event.call)] });
  }
  return reply;
}
