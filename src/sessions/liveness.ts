import { ADAPTERS } from '../hosts/adapters.ts';
import { isBeforeBoot } from './before-boot.ts';
import type { Session } from './fold.ts';
import { isProcessAlive } from './process-alive.ts';

const DAY_MS = 86_400_000;
const ENDED_STAYS_LISTED_MS = 10 * 60_000;

/** The sessions to list, in the order they began, corrected for what no hook reports. */
export function listSessions(sessions: ReadonlyMap<string, Session>, now: number): Session[] {
  return [...sessions.values()]
    .map((session) => checkLiveness(session, now))
    .filter((session) => session.phase !== 'ended' || now - session.lastAt < ENDED_STAYS_LISTED_MS)
    .sort((first, second) => endedLast(first) - endedLast(second) || first.startedAt - second.startedAt);
}

export function isLongGone(session: Session): boolean {
  const now = Date.now();
  return now - session.lastAt > ENDED_STAYS_LISTED_MS && (session.phase === 'ended' || hasAgentGone(session, now));
}

/** Returns the same object when the journal's account still holds. */
function checkLiveness(session: Session, now: number): Session {
  if (session.phase === 'ended') return session;
  const stopped = { ...session, phaseSince: session.lastAt, openCalls: [], waits: [], subagents: [] };
  if (hasAgentGone(session, now)) return { ...stopped, phase: 'ended' };
  if (session.phase === 'working' && wasCancelled(session)) return { ...stopped, phase: 'idle' };
  const waits = session.waits.filter(({ hookPid }) => hookPid === undefined || isProcessAlive(hookPid));
  return waits.length === session.waits.length ? session : { ...session, waits };
}

function hasAgentGone({ ref, lastAt }: Session, now: number): boolean {
  if (isBeforeBoot(lastAt)) return true;
  return ref.pid === undefined ? now - lastAt > DAY_MS : !isProcessAlive(ref.pid);
}

function wasCancelled({ ref, phaseSince }: Session): boolean {
  return ref.transcriptPath !== undefined && ADAPTERS[ref.host].wasCancelled?.(ref.transcriptPath, phaseSince) === true;
}

function endedLast(session: Session): number {
  return session.phase === 'ended' ? 1 : 0;
}
