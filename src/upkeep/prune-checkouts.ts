import type { Settings } from '../config/table.ts';
import { listFolder } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { removeUntouched } from './remove-untouched.ts';
import { DAY_MS } from './stamp.ts';

/** What is kept for each session in a checkout, and for no longer than the sessions' history. */
const SESSION_FOLDERS = ['editors', 'processes', 'waivers'];

export function pruneCheckouts({ history_days }: Settings): void {
  for (const checkout of listFolder(statePath('checkouts'))) {
    for (const folder of SESSION_FOLDERS)
      removeUntouched(statePath('checkouts', checkout, folder), history_days * DAY_MS);
  }
}
