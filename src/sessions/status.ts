import { listPendingDecisions } from '../decisions/store.ts';
import { openJournal } from '../journal/reader.ts';
import { findCheckout } from '../project/checkout.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import type { Session } from './fold.ts';
import { listSessions } from './liveness.ts';
import { describeEnforcement, readSessionState, type SessionState } from './state.ts';

const SUMMARY_LENGTH = 200;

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
    waiting: [...sessions.flatMap(toWaitingStatus), ...listWaitingDecisions(sessions)],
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

/** An edit that is held for a decision does not count beside that decision. */
function toWaitingStatus({ ref, waits }: Session): WaitingStatus[] {
  const counted = waits.filter(({ kind }) => kind !== 'decision' || listPendingDecisions(ref.root).length === 0);
  return counted.map(({ id, kind, summary, since, hookPid }) => ({
    id,
    session: ref.key,
    project: ref.project,
    kind,
    summary,
    since: new Date(since).toISOString(),
    where: hookPid === undefined ? 'own window' : 'dashboard',
  }));
}

/** In the sessions' checkouts and in this one, as on the dashboard. */
function listWaitingDecisions(sessions: readonly Session[]): WaitingStatus[] {
  const folders = new Set([process.cwd(), ...sessions.map(({ ref }) => ref.root)]);
  const checkouts = [...folders].map(findCheckout).filter(({ onboarded }) => onboarded);
  return [...new Map(checkouts.map(({ root, name }) => [root, name]))].flatMap(([root, project]) =>
    listPendingDecisions(root).map(({ id, title, since, packet }) => ({
      id,
      session: packet?.askedBy ?? null,
      project,
      kind: 'decision',
      summary: maskedExcerpt(title, SUMMARY_LENGTH),
      since: new Date(since).toISOString(),
      where: 'dashboard' as const,
    })),
  );
}
