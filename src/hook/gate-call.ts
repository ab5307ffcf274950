import { runGates } from '../gates/gates.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import type { CallContext } from './context.ts';
import { markHandedBack } from './handed-back.ts';
import { MESSAGE_LENGTH, summarizeForJournal } from './journal-event.ts';
import { refuse, refuseForPerson, refuseRetired, refuseUnanswered } from './refusals.ts';

/** Decides a call before it runs. After each approval the gates run again, as things may have changed meanwhile. */
export async function gateCall(context: CallContext, approved: readonly string[] = []): Promise<Reply> {
  const outcomes = await runGates(context);
  const refusal = refuseOutcomes(context, outcomes);
  if (refusal) return refusal;
  const ask = outcomes.find(({ kind, reason }) => kind === 'ask' && !approved.includes(reason));
  if (!ask) return approved.length > 0 ? { action: { kind: 'allow' } } : {};

  const result = await askPerson(context);
  switch (result.choice) {
    case 'allow':
      return gateCall(context, [...approved, ask.reason]);
    case 'closed':
      return {};
    case 'refuse':
      return refuseForPerson(context, result.reason);
    case 'retired':
      return refuseRetired(context);
    case 'hand-back':
      if (!context.adapter.canForcePrompt) return refuseUnanswered('this agent has no prompt to hand it back to');
      markHandedBack(context);
      return { action: { kind: 'prompt', reason: ask.reason } };
    default:
      return refuseUnanswered(result.choice === 'unanswered' ? result.cause : 'the answer was not understood');
  }
}

/** One refusal that lists every unmet condition; nothing when no gate refuses. */
export function refuseOutcomes(context: CallContext, outcomes: readonly Outcome[]): Reply | undefined {
  const refusals = outcomes.filter(({ kind }) => kind === 'refuse');
  if (refusals.length === 0) return undefined;
  const summary = summarizeForJournal(context.event.call, context);
  for (const { gate, reason } of refusals) {
    context.record({
      type: 'outcome',
      outcome: 'refuse',
      gate,
      summary,
      reason: maskedExcerpt(reason, MESSAGE_LENGTH),
    });
  }
  return refuse(`paqad: ${refusals.map(({ reason }) => reason).join('\n')}`);
}

async function askPerson(context: CallContext): Promise<AskResult> {
  if (!mayBeListening(socketPath())) return { choice: 'closed' };
  const { holdCall, previewCall } = await import('./hold.ts');
  return holdCall(context, {
    describe: (note) => ({ kind: 'step', preview: previewCall(context.event.call, context.checkout.root), note }),
    replacesPrompt: false,
  });
}
