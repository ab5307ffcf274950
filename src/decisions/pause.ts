import { quoteWord } from '../entry/paqad-command.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext } from '../hook/context.ts';
import { refuseOutcomes } from '../hook/outcomes.ts';
import { refuse, refuseRetired } from '../hook/refusals.ts';
import type { Reply } from '../hosts/adapter.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import type { AskResult } from '../socket/client.ts';
import { markTold } from './deliver.ts';
import { describeOutcome, nameDecision, readDecisionOutcome } from './outcome.ts';
import { listPendingDecisions, type PendingDecision } from './store.ts';

/** A refusal names this many, and counts the rest. */
const MAX_NAMED = 5;

/** The outcome for each checkout in which a decision waits. */
export function pauseCall(context: CallContext, roots: readonly string[]): Outcome[] {
  return roots.flatMap((root) => {
    const pending = listPendingDecisions(root);
    return pending.length === 0 ? [] : describePause(context, root, pending);
  });
}

function describePause(context: CallContext, root: string, pending: readonly PendingDecision[], lead = ''): Outcome {
  const named = pending.slice(0, MAX_NAMED);
  const others = pending.length > named.length ? [`${pending.length - named.length} more`] : [];
  const lines = [
    `${lead}Edits in this checkout are paused until the user has settled:`,
    ...[...named.map(nameDecision), ...others].map((name) => `- ${name}`),
    'Tell the user. They answer in the dashboard (`paqad tui`), or as `paqad decision list` shows them. Do not answer for them.',
  ];
  return {
    kind: 'ask',
    card: 'decision',
    gate: 'decision',
    root,
    reason: lines.join('\n'),
    waiverSubject: pending.map(({ id }) => id).join(),
    clearWith: named.map(({ id }) => `decision wait ${quoteWord(id)}`),
    hold: () => holdForAnswers(context, root, pending),
  };
}

/** The edit was written without the answer, so it is refused in every case. */
async function holdForAnswers(context: CallContext, root: string, awaited: readonly PendingDecision[]): Promise<Reply> {
  const ids = new Set(awaited.map(({ id }) => id));
  // Others may be raised during the hold, and their answers are news too.
  const look = (): PendingDecision[] => {
    const waiting = listPendingDecisions(root);
    for (const { id } of waiting) ids.add(id);
    return waiting;
  };
  const result = await waitOnDashboard(context, root, () => look().length === 0);
  const pending = look();
  if (result.choice === 'retired' && pending.length > 0) return refuseRetired(context);

  const news = [...ids].flatMap((id) => {
    const outcome = readDecisionOutcome(root, id);
    if (outcome.status === 'pending') return [];
    markTold(context, root, id, outcome.settlement);
    return `${describeOutcome(id, outcome.settlement)}\n`;
  });
  if (pending.length === 0) {
    return refuse(`paqad: ${news.join('')}This edit was not made. Make it again, changed as the answer requires.`);
  }
  const cause = result.choice === 'unanswered' ? `This edit waited, and ${result.cause}. Nobody has refused it.\n` : '';
  return refuseOutcomes(context, [describePause(context, root, pending, news.join('') + cause)]);
}

async function waitOnDashboard(context: CallContext, root: string, isOver: () => boolean): Promise<AskResult> {
  if (!mayBeListening(socketPath())) return { choice: 'closed' };
  const { holdCall } = await import('../hook/hold.ts');
  return holdCall(context, { describe: () => ({ kind: 'decision', root }), replacesPrompt: false, isOver });
}
