import { readReview } from '../review/comments.ts';
import { wasGreen } from '../review/verdict-view.ts';
import type { Session } from '../sessions/fold.ts';
import { UnreadableRecordError } from '../state/records.ts';
import { listVerdicts } from '../verify/records.ts';
import { isRunning, type Verdict } from '../verify/verdict.ts';
import type { PublishedCard } from './published.ts';

/** How long a verdict waits once its session has gone. */
const ORPHAN_WAITS_MS = 86_400_000;

/** The cards with no hook behind them that a dashboard would raise from per-user state, if it were opened now. */
export function listStoredCards(sessions: readonly Session[]): PublishedCard[] {
  return listVerdicts()
    .filter((verdict) => isWaiting(verdict, sessions))
    .map(({ id, session, word, startedAt }) => ({
      id,
      session: session.key,
      project: session.project,
      kind: 'verdict',
      summary: word,
      since: startedAt,
    }));
}

function isWaiting(verdict: Verdict, sessions: readonly Session[]): boolean {
  const { session, startedAt, acceptedAt, waived, sentBackAt } = verdict;
  if (isRunning(verdict) || wasGreen(verdict) || acceptedAt !== undefined || waived) return false;
  const phase = sessions.find(({ ref }) => ref.key === session.key)?.phase;
  if (phase === undefined && Date.now() - startedAt >= ORPHAN_WAITS_MS) return false;
  return !(sentBackAt !== undefined && phase === 'working') && !wasAnswered(verdict);
}

function wasAnswered(verdict: Verdict): boolean {
  try {
    return readReview(verdict).answered === verdict.id;
  } catch (error) {
    // Damaged comments must not hide a verdict.
    if (error instanceof UnreadableRecordError) return false;
    throw error;
  }
}
