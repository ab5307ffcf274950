import type { Reply } from '../hosts/adapter.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import type { Ask } from '../socket/protocol.ts';
import { uniqueId } from '../text/short-hash.ts';
import type { CallContext } from './context.ts';
import { takeHandedBack } from './handed-back.ts';
import { summarizeForJournal } from './journal-event.ts';
import { refuseOutcomes } from './outcomes.ts';
import { refuseForPerson, refuseRetired } from './refusals.ts';
import { findPermit, refreshContext, runGates } from './run-parts.ts';

/** Offers a host's own prompt (a permission, question or plan) as a card. Without an answer the host asks as usual. */
export async function answerPrompt(context: CallContext): Promise<Reply> {
  const isOurs = context.project.enforcement !== 'off' && !takeHandedBack(context);
  if (isOurs && (await isPermitted(context))) return { action: { kind: 'allow' } };
  const result: AskResult = isOurs ? await askPerson(context) : { choice: 'closed' };
  switch (result.choice) {
    case 'allow':
      return allowUnlessRefused(await refreshContext(context));
    case 'answer':
      return { action: { kind: 'answer', answers: result.answers } };
    case 'refuse':
      return refuseForPerson(context, result.reason);
    case 'retired':
      return context.adapter.runsOnWhileHeld ? refuseRetired(context) : {};
    default:
      recordOwnWindowWait(context);
      return {};
  }
}

/** A gate always outranks a permit, and nothing answers a question or a plan in a person's place. */
async function isPermitted(context: CallContext): Promise<boolean> {
  const { call } = context.event;
  const permit = call.kind === 'question' || call.kind === 'plan' ? undefined : await findPermit(context);
  if (permit === undefined || (await runGates(context)).standing.some(({ kind }) => kind !== 'warn')) return false;
  const summary = summarizeForJournal(call, context);
  context.record({ type: 'note', topic: 'permit', word: 'allowed', tone: 'good', summary, detail: permit });
  return true;
}

/** Guards had their card before the host asked. A refusal or a decision may have come up since. */
async function allowUnlessRefused(context: CallContext): Promise<Reply> {
  const outcomes = (await runGates(context)).standing.filter(
    (outcome) => outcome.kind !== 'ask' || outcome.card === 'decision',
  );
  return outcomes.some(({ kind }) => kind !== 'warn')
    ? refuseOutcomes(context, outcomes)
    : { action: { kind: 'allow' } };
}

async function askPerson(context: CallContext): Promise<AskResult> {
  if (!mayBeListening(socketPath())) return { choice: 'closed' };
  const { holdCall, previewCall, describeRemembering } = await import('./hold.ts');
  const { call } = context.event;
  const describe = (note?: string): Ask => {
    if (call.kind === 'question') return { kind: 'question', questions: call.questions };
    if (call.kind === 'plan') return { kind: 'plan', text: call.text };
    return {
      kind: 'permission',
      preview: previewCall(call, context.project.root),
      note,
      ...describeRemembering(context),
    };
  };
  return holdCall(context, { describe, replacesPrompt: true });
}

function recordOwnWindowWait(context: CallContext): void {
  const { call } = context.event;
  const kind = call.kind === 'question' || call.kind === 'plan' ? call.kind : 'permission';
  const summary = summarizeForJournal(call, context);
  context.record({ type: 'wait', id: uniqueId(), kind, summary, call: fingerprintCall(call) });
}
