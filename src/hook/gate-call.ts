import type { Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import type { Ask } from '../socket/protocol.ts';
import type { CallContext } from './context.ts';
import { markHandedBack } from './handed-back.ts';
import { refuseOutcomes, reportWarnings, mustRefuse } from './outcomes.ts';
import { refuseForPerson, refuseRetired, refuseUnanswered } from './refusals.ts';
import { findPermit, refreshContext, runGates } from './run-parts.ts';

type Asking = Extract<Outcome, { kind: 'ask' }>;

/** Decides a call before it runs. After an approval the gates run again, as things may have changed meanwhile. */
export async function gateCall(context: CallContext, approved: readonly Outcome[] = []): Promise<Reply> {
  const outcomes = await runGates(context);
  if (mustRefuse(context, outcomes)) return refuseOutcomes(context, outcomes);
  const asks = outcomes.filter((outcome): outcome is Asking => outcome.kind === 'ask');
  const decision = asks.find((ask) => ask.card === 'decision');
  if (decision) return decision.hold();
  if (asks.every((ask) => approved.some((known) => isSameFinding(known, ask)))) {
    const skipsPrompt = approved.length > 0 || (await findPermit(context)) !== undefined;
    return { ...reportWarnings(context, outcomes), ...(skipsPrompt && { action: { kind: 'allow' } }) };
  }

  const result = await askPerson(context, asks);
  switch (result.choice) {
    case 'allow':
      return gateCall(await refreshContext(context), asks);
    case 'refuse':
      return refuseForPerson(context, result.reason);
    case 'retired':
      return refuseRetired(context);
    case 'closed':
      // Without a dashboard a step is no condition at all.
      return asks.every(isStep) ? reportWarnings(context, outcomes) : leaveToHost(context, asks);
    case 'hand-back':
      return leaveToHost(context, asks);
    default:
      return refuseUnanswered(result.choice === 'unanswered' ? result.cause : 'the answer was not understood');
  }
}

/** One card for all that the call needs a person for. */
async function askPerson(context: CallContext, asks: readonly Asking[]): Promise<AskResult> {
  if (!mayBeListening(socketPath())) return { choice: 'closed' };
  const { holdCall, previewCall } = await import('./hold.ts');
  const findings = asks
    .filter((ask) => !isStep(ask))
    .map(({ gate, reason, details, ranges }) => ({ gate, reason, details, ranges }));
  const describe = (note?: string): Ask => {
    const preview = previewCall(context.event.call, context.project.root);
    if (findings.length === 0) return { kind: 'step', preview, note };
    return { kind: 'guard', preview, note, findings, needsWaiver: asks.some(isBlock) };
  };
  return holdCall(context, { describe, replacesPrompt: false });
}

function leaveToHost(context: CallContext, asks: readonly Asking[]): Reply {
  if (asks.some(isBlock) || !context.adapter.canForcePrompt) return refuseOutcomes(context, asks);
  markHandedBack(context);
  return { action: { kind: 'prompt', reason: `paqad: ${asks.map(({ reason }) => reason).join(' ')}` } };
}

function isSameFinding(first: Outcome, second: Outcome): boolean {
  return first.reason === second.reason && first.details?.join() === second.details?.join();
}

function isStep({ card }: Asking): boolean {
  return card === 'step';
}

function isBlock({ card }: Asking): boolean {
  return card === 'block';
}
