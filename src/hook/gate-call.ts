import { isSameFinding, type Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import type { Ask } from '../socket/protocol.ts';
import { errorMessage } from '../text/format.ts';
import type { CallContext } from './context.ts';
import { markHandedBack } from './handed-back.ts';
import { summarizeForJournal } from './journal-event.ts';
import { refuseOutcomes, reportWarnings, mustRefuse } from './outcomes.ts';
import { refuse, refuseForPerson, refuseRetired, refuseUnanswered } from './refusals.ts';
import { findPermit, refreshContext, runGates, type GateResult } from './run-parts.ts';

type Asking = Extract<Outcome, { kind: 'ask' }>;

/** Decides a call before it runs. After an approval the gates run again, as things may have changed meanwhile. */
export async function gateCall(context: CallContext, approved: readonly Outcome[] = []): Promise<Reply> {
  const gates = await runGates(context);
  try {
    return await settle(context, gates, approved);
  } catch (error) {
    // An error, such as a full disk, does not undo what a gate has already found.
    const unmet = gates.standing.filter((outcome) => outcome.kind !== 'warn');
    if (unmet.length === 0) throw error;
    return refuse(
      `paqad: ${unmet.map(({ reason }) => reason).join('\n')}\npaqad could not go on: ${errorMessage(error)}`,
    );
  }
}

async function settle(context: CallContext, gates: GateResult, approved: readonly Outcome[]): Promise<Reply> {
  const { standing: outcomes, spendWaivers } = gates;
  if (mustRefuse(context, outcomes)) return refuseOutcomes(context, outcomes);
  const asks = outcomes.filter((outcome): outcome is Asking => outcome.kind === 'ask');
  const decision = asks.find((ask) => ask.card === 'decision');
  if (decision) return decision.hold();
  if (asks.every((ask) => approved.some((known) => isSameFinding(known, ask)))) {
    spendWaivers?.();
    await logWaivedBlocks(context, asks.filter(isBlock));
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

function leaveToHost(context: CallContext, asks: readonly Asking[]): Reply | Promise<Reply> {
  if (asks.some(isBlock) || !context.adapter.canForcePrompt) return refuseOutcomes(context, asks);
  markHandedBack(context);
  return { action: { kind: 'prompt', reason: `paqad: ${asks.map(({ reason }) => reason).join(' ')}` } };
}

async function logWaivedBlocks(context: CallContext, blocks: readonly Asking[]): Promise<void> {
  for (const { gate, root = context.project.root } of blocks) {
    const { logWaiver } = await import('../waivers/apply.ts');
    logWaiver({ root, gate }, context.session, summarizeForJournal(context.event.call, context));
  }
}

function isStep({ card }: Asking): boolean {
  return card === 'step';
}

function isBlock({ card }: Asking): boolean {
  return card === 'block';
}
