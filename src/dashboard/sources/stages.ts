import type { Dashboard, StopSource } from '../dashboard.ts';

export function followStages(_dashboard: Dashboard): StopSource {
  return () => {};
}
