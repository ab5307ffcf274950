import { recordDashboard } from '../../protection/dashboards.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';

/** Keeps the record by which hooks know this process and pane, also after the state folder was deleted. */
export function protectSelf({ tickListeners }: Dashboard): StopSource {
  const record = recordDashboard();
  tickListeners.add(record.restore);
  return record.remove;
}
