import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FSWatcher } from 'chokidar';
import { statIfExists } from '../../state/files.ts';
import type { StopSource } from '../dashboard.ts';
import type { DashboardStore } from '../store.ts';
import { attempt } from '../toast.ts';

const RETURN_CHECK_MS = 500;

/** Calls back, at most once per turn of the event loop, when anything directly inside a folder changes. */
export function watchFolder(store: DashboardStore, folder: string, onChange: () => unknown): StopSource {
  let scheduled = false;
  let stopped = false;
  let watched: string | undefined;
  let returnCheck: NodeJS.Timeout | undefined;
  let watcher = watch();

  // Loaded late to keep it off the first frame. `raw` is needed because `change` drops writes under 50 ms apart.
  async function watch(earlier?: Promise<FSWatcher>): Promise<FSWatcher> {
    await (earlier ? (await earlier).close() : nextTurn());
    const chokidar = await import('chokidar');
    attempt(store, () => (watched = identifyFolder(folder)));
    return chokidar
      .watch(folder, { ignoreInitial: true, depth: 0 })
      .on('all', schedule)
      .on('raw', schedule)
      .on('ready', schedule)
      .on('error', (error) => attempt(store, () => Promise.reject(error)));
  }

  function schedule(): void {
    if (scheduled) return;
    scheduled = true;
    setImmediate(() => {
      scheduled = false;
      if (!stopped) for (const work of [followReplacement, onChange]) attempt(store, work);
    });
  }

  /** A watch ends with its folder, and does not pass to a new one of the same name. */
  function followReplacement(): void {
    clearTimeout(returnCheck);
    const present = identifyFolder(folder);
    if (watched !== undefined && present !== watched) {
      if (present) watcher = watch(watcher);
      else returnCheck = setTimeout(() => attempt(store, followReplacement), RETURN_CHECK_MS).unref();
    }
    watched = present ?? watched;
  }

  return async () => {
    stopped = true;
    clearTimeout(returnCheck);
    await (await watcher).close();
  };
}

function identifyFolder(folder: string): string | undefined {
  const stats = statIfExists(folder);
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}
