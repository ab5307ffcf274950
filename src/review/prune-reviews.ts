import type { Settings } from '../config/table.ts';
import { refreshCheckpoint } from '../journal/reader.ts';
import { listFolder } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { removeUntouched } from '../upkeep/remove-untouched.ts';
import { DAY_MS } from '../upkeep/stamp.ts';
import { verdictsFolder } from '../verify/records.ts';

/** Verdicts and their comments, whose names start with a session's key. A verdict keeps files open for `snapshot_days`. */
export function pruneReviews({ history_days, snapshot_days }: Settings): void {
  const live = refreshCheckpoint();
  const reviews = listFolder(statePath('checkouts')).map((name) => statePath('checkouts', name, 'reviews'));
  for (const folder of [verdictsFolder(), ...reviews]) {
    removeUntouched(folder, Math.max(history_days, snapshot_days) * DAY_MS, (name) =>
      live.has(name.replace(/\..*/, '')),
    );
  }
}
