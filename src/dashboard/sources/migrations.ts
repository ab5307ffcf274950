import type { JournalRow } from '../../journal/row.ts';
import { isMigration } from '../../migrations/paths.ts';
import type { Checkout } from '../../project/checkout.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { attempt } from '../toast.ts';
import { forEachProject } from './each-project.ts';

/** Keeps git, and the code that needs it, off the first frame. */
const FIRST_LOOK_MS = 300;

/** Raises a card for each migration that waits for a person's review. */
export function followMigrations(dashboard: Dashboard): StopSource {
  return forEachProject(dashboard, (checkout) => followCheckout(dashboard, checkout));
}

function followCheckout(dashboard: Dashboard, checkout: Checkout): StopSource {
  const { store, rowListeners } = dashboard;
  let cards: Promise<(row?: JournalRow) => Promise<void>> | undefined;
  const look = (row?: JournalRow): void => {
    cards ??= import('./migration-cards.ts').then(({ keepMigrationCards }) => keepMigrationCards(dashboard, checkout));
    attempt(store, async () => (await cards)?.(row));
  };
  const onRow = (row: JournalRow): void => {
    if (row.session.root === checkout.root && mayChangeReviews(row)) look(row);
  };
  rowListeners.add(onRow);
  const timer = setTimeout(look, FIRST_LOOK_MS).unref();
  return () => {
    clearTimeout(timer);
    rowListeners.delete(onRow);
  };
}

function mayChangeReviews(row: JournalRow): boolean {
  if (row.type === 'tool-end') return row.written?.some(isMigration) ?? false;
  if (row.type === 'outcome') return row.gate === 'migrations';
  if (row.type === 'wait-end') return row.kind === 'guard' && row.result !== 'allowed';
  if (row.type === 'note') return row.topic === 'migration';
  return row.type === 'turn-end' || row.type === 'interrupt';
}
