import type { InspectedChange } from '../verify/inspection.ts';
import type { VerdictItem } from '../verify/verdict.ts';

export function inspectSecrets(_change: InspectedChange): Promise<VerdictItem[]> {
  return Promise.resolve([]);
}
