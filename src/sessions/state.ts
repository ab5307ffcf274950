import type { Session } from './fold.ts';
import { ENFORCEMENT } from './session-ref.ts';

export type SessionState = {
  readonly state: 'waiting' | 'working' | 'idle' | 'ended';
  readonly since: number;
  /** What it waits for, or works on. */
  readonly detail?: string;
};

/** The one state that the dashboard and `paqad status` both report. */
export function readSessionState(session: Session): SessionState {
  const [wait] = session.waits;
  if (wait) return { state: 'waiting', since: wait.since, detail: wait.summary };
  const call = session.openCalls.at(-1);
  if (call) return { state: 'working', since: call.since, detail: call.summary };
  const state = session.phase === 'idle' && session.subagents.length > 0 ? 'working' : session.phase;
  return { state, since: session.phaseSince };
}

export function isAtRest(session: Session): boolean {
  const { state } = readSessionState(session);
  return state === 'idle' || state === 'ended';
}

export function isUnguarded(session: Session): boolean {
  return session.fault !== undefined || session.ref.enforcement === 'off';
}

export function describeEnforcement(session: Session): string {
  return isUnguarded(session) ? 'unguarded' : ENFORCEMENT[session.ref.enforcement];
}
