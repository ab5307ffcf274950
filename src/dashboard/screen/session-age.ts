import type { Session } from '../../sessions/fold.ts';
import { isAtRest, readSessionState } from '../../sessions/state.ts';
import { formatDuration } from '../../text/format.ts';
import type { DashboardState } from '../store.ts';

/** Fifty idle sessions would each turn a minute older in a different second, and each would cost a frame. */
const RESTING_REDRAW_MS = 20_000;

/** How long a session has been in its state. Counting an idle one's seconds would redraw a resting dashboard. */
export function formatAge(session: Session, now: number): string {
  const elapsed = now - readSessionState(session).since;
  return isAtRest(session) && elapsed < 60_000 ? '' : formatDuration(elapsed);
}

/** Whether the screen's clock should move on to `now`. */
export function isAgeDue({ sessions, now: shownAt }: DashboardState, now: number): boolean {
  const includesResting = Math.abs(now - shownAt) >= RESTING_REDRAW_MS;
  return sessions.some(
    (session) => (includesResting || !isAtRest(session)) && formatAge(session, now) !== formatAge(session, shownAt),
  );
}
