import { readConfig } from '../config/resolve.ts';
import type { Settings } from '../config/table.ts';
import { pruneReviews } from '../review/prune-reviews.ts';
import { pruneSnapshots } from '../snapshots/prune-snapshots.ts';
import { statePath } from '../state/paths.ts';
import { errorMessage } from '../text/format.ts';
import { pruneCheckouts } from './prune-checkouts.ts';
import { pruneErrorLog } from './prune-error-log.ts';
import { pruneJournal, pruneSessions } from './prune-journal.ts';
import { removeUntouched } from './remove-untouched.ts';
import { DAY_MS, stampPath } from './stamp.ts';

type Pruner = (settings: Settings) => unknown;

/** A job whose stamp is removed only runs once more. */
const STAMP_DAYS = 90;

const PRUNERS: readonly Pruner[] = [
  pruneSessions,
  pruneReviews,
  pruneCheckouts,
  pruneJournal,
  pruneErrorLog,
  pruneSnapshots,
  () => removeUntouched(statePath('patch-folders'), DAY_MS),
  () => removeUntouched(statePath('waiters'), 7 * DAY_MS),
  () => removeUntouched(stampPath(), STAMP_DAYS * DAY_MS),
];

/** Removes what is past its time from this user's state. One failure stops no other step. */
export async function prune(): Promise<void> {
  // The user's file alone decides: neither a project nor one window's variables may shorten everyone's history.
  const { settings } = readConfig(undefined, {});
  const faults: string[] = [];
  for (const pruner of PRUNERS) {
    try {
      await pruner(settings);
    } catch (error) {
      faults.push(errorMessage(error));
    }
  }
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
