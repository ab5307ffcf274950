import type { Dashboard } from '../dashboard/dashboard.ts';
import { countWaiting } from '../dashboard/focus.ts';
import { attempt } from '../dashboard/toast.ts';
import { openProject } from '../project/project.ts';
import { trackArrivals } from './arrivals.ts';
import { followFocusReports } from './focus-reports.ts';
import { borrowTitle } from './title.ts';

/** Cards that arrive this close together are announced as one. */
const GATHER_MS = 300;
const REST_MS = 5000;

/** Keeps the title, and rings and notifies once for each card that starts waiting unseen. Returns how to stop. */
export function callForAttention(dashboard: Dashboard): () => void {
  const { store } = dashboard;
  const { settings } = openProject(process.cwd());
  const title = settings.notify_title ? borrowTitle() : undefined;
  const reports = followFocusReports(dashboard);
  const arrivals = trackArrivals();
  let timer: NodeJS.Timeout | undefined;
  let restsUntil = 0;
  let stopped = false;

  function notice(): void {
    title?.show(countWaiting(store.getState()));
    if (arrivals.list(store.getState()).length === 0 || timer) return;
    timer = setTimeout(() => attempt(store, announceArrivals), Math.max(GATHER_MS, restsUntil - Date.now())).unref();
  }

  async function announceArrivals(): Promise<void> {
    restsUntil = Date.now() + REST_MS;
    try {
      const [{ announce }, { findAudience }] = await Promise.all([import('./announce.ts'), import('./audience.ts')]);
      const audience = await findAudience(reports.hasFocus, dashboard.lastKeyAt);
      if (stopped) return;
      const cards = arrivals.list(store.getState());
      if (audience.isLooking || cards.length === 0) restsUntil = 0;
      // On a mere guess that the person is looking, the cards keep until that is known.
      if (audience.isLooking === undefined) return;
      arrivals.markTold(cards);
      if (!audience.isLooking) await announce(dashboard, cards, audience.clients, settings);
    } finally {
      timer = undefined;
      if (!stopped) notice();
    }
  }

  attempt(store, notice);
  const unsubscribe = store.subscribe((state, previous) => state.cards !== previous.cards && attempt(store, notice));
  return () => {
    stopped = true;
    clearTimeout(timer);
    unsubscribe();
    reports.stop();
    title?.restore();
  };
}
