import type { Dashboard, StopSource } from '../dashboard.ts';

export function followMessages(_dashboard: Dashboard): StopSource {
  return () => {};
}
