import type { Dashboard, StopSource } from '../dashboard.ts';

export function followTrust(_dashboard: Dashboard): StopSource {
  return () => {};
}
