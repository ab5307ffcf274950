import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Dashboard } from './dashboard.ts';

export function offerTerminal(dashboard: Dashboard, suspend: Dashboard['lendTerminal']): void {
  // Whatever is on screen afterwards has not been looked at yet.
  dashboard.lendTerminal = (work) =>
    suspend(() => stopReadingKeys().then(work)).finally(() => dashboard.guard.restart());
}

/**
 * Ink stops listening, but Node goes on reading the terminal. It would take some of the editor's keys, and hang in a read
 * for one that the editor took first. Ink's next listener starts the reading again.
 */
async function stopReadingKeys(): Promise<void> {
  // `pause` does nothing until the stream has noticed that its listener has gone.
  await nextTurn();
  process.stdin.pause();
  await nextTurn();
}
