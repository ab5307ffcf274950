import { listPacketIds, shelfPath } from '../../decisions/folders.ts';
import { findCheckout, type Checkout } from '../../project/checkout.ts';
import { statIfExists } from '../../state/files.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { attempt } from '../toast.ts';
import { forEachProject } from './each-project.ts';
import { watchFolder } from './watch-folder.ts';

/** Raises a card for each pending packet, however it got there. */
export function followDecisions(dashboard: Dashboard): StopSource {
  const stops = new Map<string, StopSource>();
  const follow = (checkout: Checkout): void => {
    if (checkout.onboarded && !stops.has(checkout.root)) stops.set(checkout.root, followCheckout(dashboard, checkout));
  };
  const stopFinding = forEachProject(dashboard, (checkout) => {
    follow(checkout);
    return () => {};
  });
  // An edit can be held for a checkout in which no session runs. This looks at the holds and releases none.
  dashboard.tickListeners.add(() =>
    dashboard.releaseHolds(({ ask }) => {
      if (ask.kind === 'decision' && !stops.has(ask.root)) follow(findCheckout(ask.root));
      return false;
    }),
  );
  return async () => {
    await stopFinding();
    for (const stop of stops.values()) await stop();
  };
}

function followCheckout(dashboard: Dashboard, checkout: Checkout): StopSource {
  const folder = shelfPath(checkout.root, 'pending');
  let showCards: (() => void) | undefined;
  let watched: string | undefined;
  let stopWatching: StopSource | undefined;

  async function refresh(): Promise<void> {
    if (!showCards && listPacketIds(checkout.root, 'pending').length === 0) return;
    const { createCardSync } = await import('./decision-cards.ts');
    showCards ??= createCardSync(dashboard, checkout);
    showCards();
  }

  // The folder is ignored by git, so it may not exist yet, or be removed and made again.
  async function keepWatching(): Promise<void> {
    const stats = statIfExists(folder);
    const identity = stats && `${stats.ino} ${stats.birthtimeMs}`;
    if (identity === watched) return;
    const stopEarlier = stopWatching;
    watched = identity;
    stopWatching = stats && watchFolder(dashboard.store, folder, refresh);
    await Promise.all([stopEarlier?.(), refresh()]);
  }

  attempt(dashboard.store, keepWatching);
  dashboard.tickListeners.add(keepWatching);
  return () => stopWatching?.();
}
