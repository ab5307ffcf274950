import type { Dashboard, StopSource } from '../dashboard.ts';

export function followVerdicts(_dashboard: Dashboard): StopSource {
  return () => {};
}
