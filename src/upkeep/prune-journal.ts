import { rmSync } from 'node:fs';
import type { Settings } from '../config/table.ts';
import { journalFileName, journalPath, listJournalFiles } from '../journal/files.ts';
import { refreshCheckpoint } from '../journal/reader.ts';
import { statePath } from '../state/paths.ts';
import { removeUntouched } from './remove-untouched.ts';
import { DAY_MS } from './stamp.ts';

/** An ended session can be resumed, so its state stays as long as its history. A running one's always stays. */
export function pruneSessions({ history_days }: Settings): void {
  const live = refreshCheckpoint();
  removeUntouched(statePath('sessions'), history_days * DAY_MS, (key) => live.has(key));
}

/** Comes after `pruneSessions`, whose checkpoint keeps a quiet session whose rows are removed here. */
export function pruneJournal({ history_days }: Settings): void {
  const oldest = journalFileName(Math.max(0, Date.now() - history_days * DAY_MS));
  for (const name of listJournalFiles()) if (name < oldest) rmSync(journalPath(name), { force: true });
}
