import { mkdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { journalPath } from '../../journal/files.ts';
import type { JournalRow } from '../../journal/row.ts';
import { readMode } from '../../project/mode.ts';
import { listSessions } from '../../sessions/liveness.ts';
import { isAtRest } from '../../sessions/state.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { attempt, showToast } from '../toast.ts';
import { watchFolder } from './watch-folder.ts';

/** Each look at a session reads from the system, so a long list of resting ones is looked at less often. */
const RESTING_SESSIONS_PER_TICK = 15;

/** Keeps the session list, the modes and the feed up to date. */
export function followJournal(dashboard: Dashboard): StopSource {
  const { store } = dashboard;
  const refresh = (): void => {
    catchUp(dashboard);
    publishSessions(dashboard);
    const roots = new Set(store.getState().sessions.map(({ ref }) => ref.root));
    const modes = Object.fromEntries([...roots].map((root) => [root, readMode(root)]));
    if (!isDeepStrictEqual(modes, store.getState().modes)) store.setState({ modes });
  };
  mkdirSync(journalPath(), { recursive: true, mode: 0o700 });
  refresh();
  // Nothing is written when an agent is killed.
  let ticks = 0;
  dashboard.tickListeners.add(() => {
    const { sessions } = store.getState();
    if (++ticks * RESTING_SESSIONS_PER_TICK < sessions.length && sessions.every(isAtRest)) return;
    ticks = 0;
    refresh();
  });
  return watchFolder(store, journalPath(), () => catchUp(dashboard));
}

/** Reads what hooks have written up to this instant. */
export function catchUp(dashboard: Dashboard): void {
  const { store, journal, rowListeners } = dashboard;
  const newerRows = journal.newerRows;
  // A listener that threw would leave the row unread, and the journal stuck on it.
  const tell = (row: JournalRow): void => rowListeners.forEach((listener) => attempt(store, () => listener(row)));
  if (journal.catchUp(tell) > 0) publishSessions(dashboard);
  if (journal.newerRows > newerRows) {
    showToast(store, 'A newer paqad is writing the journal. Restart the dashboard to see everything.', 'bad');
  }
}

function publishSessions({ store, journal }: Dashboard): void {
  const sessions = listSessions(journal.sessions, Date.now());
  const shown = store.getState();
  if (journal.feed !== shown.feed || !isDeepStrictEqual(sessions, shown.sessions)) {
    store.setState({ sessions, feed: journal.feed, now: Date.now() });
  }
}
