import type { Dashboard, StopSource } from '../dashboard.ts';

export function followDecisions(_dashboard: Dashboard): StopSource {
  return () => {};
}
