import { canCutNetwork } from './network.ts';
import { installPinnedClis } from './pinned-clis.ts';

export async function setup(): Promise<void> {
  await installPinnedClis();
  if (!canCutNetwork()) {
    console.warn('No network namespace is available (it takes unshare and ip), so the agents keep their network.');
  }
}
