import { gatherFacts } from '../gates/facts.ts';
import type { Reply } from '../hosts/adapter.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { deliverMessages } from '../messages/hook-part.ts';
import { markTurnEnding } from '../messages/turn-ending.ts';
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
  if (event.kind === 'turn-end') markTurnEnding(bare.session.key);
  journalEvent(bare);
  const facts = 'call' in event ? await gatherFacts(bare, event.call) : undefined;
  const context = { ...bare, facts };
  const observed = await runSteps(
    context,
    HOOK_PARTS.map(({ observe }) => observe),
  );
  if (project.enforcement === 'record') {
    if (facts && event.kind === 'before-tool') await prepareToRun({ ...context, event, facts });
  } else if (facts && (event.kind === 'before-tool' || event.kind === 'permission')) {
    return mergeReplies([...(await decideCall({ ...context, event, facts })), ...observed]);
  }
  const reply = mergeReplies(observed);
  const delivery = await runSteps(context, [() => deliverMessages(context, reply)]);
  return project.enforcement === 'record' ? {} : mergeReplies([reply, ...delivery]);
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
