import type { Dashboard, StopSource } from '../dashboard.ts';

export function drawAttention(_dashboard: Dashboard): StopSource {
  return () => {};
}
