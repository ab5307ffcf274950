import { readPublishedCards, type PublishedCard } from '../attention/published.ts';
import { listStoredCards } from '../attention/stored-cards.ts';
import { listPendingDecisions } from '../decisions/store.ts';
import { openJournal } from '../journal/reader.ts';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { UnreadableRecordError } from '../state/records.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import type { Session } from './fold.ts';
import { listSessions } from './liveness.ts';
import { describeEnforcement, readSessionState, type SessionState } from './state.ts';

const SUMMARY_LENGTH = 200;
/** A status line asks every few seconds, and must not fold the same rows each time. */
const COUNT_CHECKPOINT_ROWS = 20;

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

/** What waits is the open dashboard's own list. Without one, it is what the journal and the projects' files say. */
export function readStatus(): Status {
  const journal = openJournal();
  journal.catchUp();
  const sessions = listSessions(journal.sessions, Date.now());
  return {
    sessions: sessions.map(toSessionStatus),
    waiting: readPublishedCards()?.map((card) => describeCard(card, sessions)) ?? listWaiting(sessions),
    unreadRows: journal.newerRows,
  };
}

/** The length of `readStatus().waiting`, with as little reading as it allows. */
export function countWaiting(): number {
  const published = readPublishedCards();
  if (published) return published.length;
  const journal = openJournal(undefined, COUNT_CHECKPOINT_ROWS);
  journal.catchUp();
  return listWaiting(listSessions(journal.sessions, Date.now())).length;
}

/** The journal has the better words for a card that stands for one of its waits. */
function describeCard(card: PublishedCard, sessions: readonly Session[]): WaitingStatus {
  const asWait = sessions.flatMap(toWaitingStatus).find(({ id }) => id === card.id);
  return asWait ?? { ...card, since: new Date(card.since).toISOString(), where: 'dashboard' };
}

function listWaiting(sessions: readonly Session[]): WaitingStatus[] {
  const stored = listStoredCards(sessions).map((card) => describeCard(card, []));
  return [...sessions.flatMap(toWaitingStatus), ...listWaitingDecisions(sessions), ...stored];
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
  const checkouts = [...folders].flatMap(findReadableCheckout).filter(({ onboarded }) => onboarded);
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

/** A broken checkout must not hide the others. Its sessions are listed as unguarded. */
function findReadableCheckout(folder: string): Checkout[] {
  try {
    return [findCheckout(folder)];
  } catch (error) {
    if (error instanceof UnreadableRecordError) return [];
    throw error;
  }
}
