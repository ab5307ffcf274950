import { findCheckout, type Checkout } from '../../project/checkout.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { attempt } from '../toast.ts';

/** Starts something for each onboarded checkout that has had a session, and for the one that the dashboard runs in. */
export function forEachProject(dashboard: Dashboard, start: (checkout: Checkout) => StopSource): StopSource {
  const { store, tickListeners } = dashboard;
  const stops = new Map<string, StopSource>();
  const startNew = (folders: readonly string[]): void => {
    for (const folder of new Set(folders)) {
      attempt(store, () => {
        const checkout = stops.has(folder) ? undefined : findCheckout(folder);
        if (checkout?.onboarded && !stops.has(checkout.root)) stops.set(checkout.root, start(checkout));
      });
    }
  };
  const startForSessions = (): void =>
    startNew(store.getState().sessions.flatMap(({ ref }) => (ref.enforcement === 'inbox' ? [] : ref.root)));

  const home = process.cwd();
  startNew([home]);
  startForSessions();
  // The dashboard's own checkout may be onboarded while it runs.
  if (stops.size === 0) tickListeners.add(() => stops.size === 0 && startNew([home]));
  const unsubscribe = store.subscribe((state, previous) => state.sessions !== previous.sessions && startForSessions());
  return async () => {
    unsubscribe();
    for (const stop of stops.values()) await stop();
  };
}
