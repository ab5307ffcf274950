import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StopSource } from '../dashboard.ts';
import type { DashboardStore } from '../store.ts';
import { attempt } from '../toast.ts';

/** Calls back, at most once per turn of the event loop, when anything directly inside a folder changes. */
export function watchFolder(store: DashboardStore, folder: string, onChange: () => unknown): StopSource {
  let scheduled = false;
  let stopped = false;
  const schedule = (): void => {
    if (scheduled) return;
    scheduled = true;
    setImmediate(() => {
      scheduled = false;
      if (!stopped) attempt(store, onChange);
    });
  };
  // Loaded late to keep it off the first frame. `raw` is needed because `change` drops writes under 50 ms apart.
  const watcher = nextTurn()
    .then(() => import('chokidar'))
    .then(({ watch }) =>
      watch(folder, { ignoreInitial: true, depth: 0 })
        .on('all', schedule)
        .on('raw', schedule)
        .on('ready', schedule)
        .on('error', (error) => attempt(store, () => Promise.reject(error))),
    );
  return async () => {
    stopped = true;
    await (await watcher).close();
  };
}
