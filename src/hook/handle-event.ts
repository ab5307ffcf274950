import { gatherFacts } from '../gates/facts.ts';
import type { Reply } from '../hosts/adapter.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { takeMessages } from '../sessions/inbox.ts';
import { answerPrompt } from './answer-prompt.ts';
import type { CallContext, HookContext } from './context.ts';
import { gateCall } from './gate-call.ts';
import { journalEvent } from './journal-event.ts';
import { mergeReplies } from './merge-replies.ts';
import { HOOK_PARTS } from './parts.ts';
import { runSteps } from './run-parts.ts';

/** Journal, observe, decide, deliver. */
export async function handleEvent(bare: HookContext): Promise<Reply> {
  const { event, project } = bare;
  journalEvent(bare);
  const facts = 'call' in event ? await gatherFacts(bare, event.call) : undefined;
  const context = { ...bare, facts };
  const observed = await runSteps(
    context,
    HOOK_PARTS.map(({ observe }) => observe),
  );
  if (project.enforcement === 'record') {
    if (facts && event.kind === 'before-tool') await prepareToRun({ ...context, event, facts });
    return {};
  }
  if (facts && (event.kind === 'before-tool' || event.kind === 'permission')) {
    return mergeReplies([...(await decideCall({ ...context, event, facts })), ...observed]);
  }
  return mergeReplies([...observed, ...(await runSteps(context, [deliverMessages]))]);
}

async function decideCall(context: CallContext): Promise<Reply[]> {
  const { event, adapter } = context;
  const isPrompt =
    event.kind === 'permission' || (event.call.kind === 'question' && adapter.answersQuestionsOn === event.kind);
  const reply = await (isPrompt ? answerPrompt(context) : gateCall(context));
  if (reply.action?.kind !== 'refuse' && reply.action?.kind !== 'answer') {
    return isPrompt ? [reply] : [reply, ...(await prepareToRun(context))];
  }
  // Most hosts send no later event for a call that a hook settled.
  context.record({ type: 'tool-end', calls: [fingerprintCall(event.call)] });
  return [reply];
}

function prepareToRun(context: CallContext): Promise<Reply[]> {
  return runSteps(
    context,
    HOOK_PARTS.map(({ beforeRun }) => beforeRun),
  );
}

function deliverMessages({ event, adapter, session }: HookContext): Reply {
  const canDeliver = adapter.carriesContext(event) && !event.subagent;
  return { context: canDeliver ? takeMessages(session.key).join('\n\n') : undefined };
}
