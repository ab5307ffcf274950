import type { Dashboard, StopSource } from '../dashboard.ts';

export function followMigrations(_dashboard: Dashboard): StopSource {
  return () => {};
}
