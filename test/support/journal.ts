import { listFolder } from '../../src/state/files.ts';
import { readRows } from '../../src/state/json-lines.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import type { World } from './world.ts';

/** How many rows of each type the world's journal holds. */
export function countJournalRows({ home }: World): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of listFolder(home.path(STATE_FOLDER, 'journal')))
    readRows<{ type: string }>(home.path(STATE_FOLDER, 'journal', name), 0, ({ type }) => {
      counts[type] = (counts[type] ?? 0) + 1;
    });
  return counts;
}
