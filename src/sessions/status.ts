import { openJournal } from '../journal/reader.ts';
import type { Session } from './fold.ts';
import { listSessions } from './liveness.ts';
import { describeEnforcement, readSessionState, type SessionState } from './state.ts';

export type SessionStatus = {
  readonly id: string;
  readonly host: string;
  readonly project: string;
  readonly root: string;
  readonly branch: string | null;
  readonly state: SessionState['state'];
  readonly detail: string | null;
  readonly since: string;
  readonly subagents: readonly string[];
  readonly enforcement: string;
};

export type WaitingStatus = {
  readonly id: string;
  readonly session: string | null;
  readonly project: string;
  readonly kind: string;
  readonly summary: string;
  readonly since: string;
  readonly where: 'dashboard' | 'own window';
};

export type Status = {
  readonly sessions: readonly SessionStatus[];
  readonly waiting: readonly WaitingStatus[];
  /** Journal rows that a newer paqad wrote, and that this report therefore leaves out. */
  readonly unreadRows: number;
};

/** Folds the journal, so it gives the same answer with the dashboard open or closed. */
export function readStatus(): Status {
  const journal = openJournal();
  journal.catchUp();
  const sessions = listSessions(journal.sessions, Date.now());
  return {
    sessions: sessions.map(toSessionStatus),
    waiting: sessions.flatMap(toWaitingStatus),
    unreadRows: journal.newerRows,
  };
}

function toSessionStatus(session: Session): SessionStatus {
  const { key, host, project, root, branch } = session.ref;
  const { state, since, detail } = readSessionState(session);
  return {
    id: key,
    host,
    project,
    root,
    branch: branch ?? null,
    state,
    detail: detail ?? null,
    since: new Date(since).toISOString(),
    subagents: session.subagents.map(({ type }) => type),
    enforcement: describeEnforcement(session),
  };
}

function toWaitingStatus({ ref, waits }: Session): WaitingStatus[] {
  return waits.map(({ id, kind, summary, since, hookPid }) => ({
    id,
    session: ref.key,
    project: ref.project,
    kind,
    summary,
    since: new Date(since).toISOString(),
    where: hookPid === undefined ? 'own window' : 'dashboard',
  }));
}
