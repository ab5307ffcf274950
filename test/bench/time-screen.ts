import { setTimeout as sleep } from 'node:timers/promises';
import type { Dashboard } from '../support/dashboard.ts';

/** Longer than the interval at which Ink draws, so that nothing waits for the frame before it. */
const REST_MS = 60;
const PATIENCE_MS = 10_000;

/** From `act` until the terminal has the frame that shows its effect. */
export async function timeScreen(dashboard: Dashboard, act: () => unknown, hasShown: () => boolean): Promise<number> {
  await sleep(REST_MS);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`Nothing showed on:\n${dashboard.screen()}`)), PATIENCE_MS);
    const start = performance.now();
    const watcher = dashboard.emulator.onWriteParsed(() => {
      const elapsed = performance.now() - start;
      if (!hasShown()) return;
      watcher.dispose();
      clearTimeout(timer);
      resolve(elapsed);
    });
    act();
  });
}

export function timeKey(dashboard: Dashboard, key: string, hasShown: () => boolean): Promise<number> {
  return timeScreen(dashboard, () => dashboard.press(key), hasShown);
}
