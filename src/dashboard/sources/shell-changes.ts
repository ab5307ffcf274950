import type { Dashboard, StopSource } from '../dashboard.ts';

export function followShellChanges(_dashboard: Dashboard): StopSource {
  return () => {};
}
