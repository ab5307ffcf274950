import { mkdirSync } from 'node:fs';
import { listFolder } from '../../state/files.ts';
import { verdictsFolder } from '../../verify/records.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { watchFolder } from './watch-folder.ts';

/** Shows each session's latest verdict. Nothing more is loaded until there is one. */
export function followVerdicts(dashboard: Dashboard): StopSource {
  const folder = verdictsFolder();
  let started: Promise<{ refresh(): void; stop(): void }> | undefined;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stopWatching = watchFolder(dashboard.store, folder, async () => {
    if (!started && listFolder(folder).length === 0) return;
    started ??= import('./verdict-board.ts').then(({ startBoard }) => startBoard(dashboard));
    (await started).refresh();
  });
  return async () => {
    await stopWatching();
    (await started)?.stop();
  };
}
