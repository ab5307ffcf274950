import { isRunning, type Verdict } from '../verify/verdict.ts';
import type { Review } from './comments.ts';
import { wasGreen } from './verdict-view.ts';

/** How long a verdict stays on the dashboard after its session has gone. */
const ORPHAN_STAYS_MS = 86_400_000;

/** Whether an unanswered verdict calls for a person. A pass goes stale with the next turn's first edit, and does not. */
export function isWaiting(verdict: Verdict, isAgentWorking: boolean): boolean {
  return !isRunning(verdict) && !wasGreen(verdict) && !(verdict.sentBackAt !== undefined && isAgentWorking);
}

export function wasAnswered({ id, acceptedAt, waived }: Verdict, { answered }: Review): boolean {
  return acceptedAt !== undefined || waived !== undefined || answered === id;
}

export function isInSight({ startedAt }: Verdict, isSessionListed: boolean): boolean {
  return isSessionListed || Date.now() - startedAt < ORPHAN_STAYS_MS;
}
