import { openJournal, type JournalReader } from '../journal/reader.ts';
import type { JournalRow } from '../journal/row.ts';
import type { Session } from '../sessions/fold.ts';
import type { Request } from '../socket/protocol.ts';
import { createKeyGuard, type KeyGuard } from './keys/guard.ts';
import type { ListItem } from './pages/list.ts';
import { createDashboardStore, type DashboardStore, type Size } from './store.ts';

export type ExitReason = 'quit' | 'demo';

/** What the key table and the sources of cards work with. */
export type Dashboard = {
  readonly store: DashboardStore;
  readonly guard: KeyGuard;
  readonly journal: JournalReader;
  /** Told of each new journal row, once it is folded. */
  readonly rowListeners: Set<(row: JournalRow) => void>;
  /** Run once a second, for what no file or socket announces. */
  readonly tickListeners: Set<() => unknown>;
  /** Resolves when the dashboard should close. */
  readonly exited: Promise<ExitReason>;
  /** Each adds its lines to a session's page. */
  readonly sessionSections: Set<(session: Session) => readonly ListItem[]>;
  lastKeyAt: number;
  /** Gives the terminal to another program, such as an editor, until `work` ends. */
  lendTerminal: (work: () => Promise<void>) => Promise<void>;
  /** Lets the hooks of these requests go on without an answer. */
  releaseHolds: (matches: (request: Request) => boolean) => void;
  exit(reason: ExitReason): void;
};

/** Feeds the store from one place: the socket, the journal, a project's files. Returns how to stop. */
export type Source = (dashboard: Dashboard) => StopSource | Promise<StopSource>;
export type StopSource = () => void | Promise<void>;

export function createDashboard(size: Size): Dashboard {
  const store = createDashboardStore(size);
  let exit: Dashboard['exit'] = () => {};
  const exited = new Promise<ExitReason>((resolve) => (exit = resolve));
  return {
    store,
    guard: createKeyGuard(store),
    journal: openJournal(),
    rowListeners: new Set(),
    tickListeners: new Set(),
    exited,
    sessionSections: new Set(),
    lastKeyAt: 0,
    lendTerminal: (work) => work(),
    releaseHolds: () => {},
    exit,
  };
}
