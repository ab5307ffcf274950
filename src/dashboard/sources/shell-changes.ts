import type { JournalRow, RowOf } from '../../journal/row.ts';
import { shellChangeCard, type ShellChange } from '../cards/shell-change.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { putCard } from '../queue.ts';
import { attempt } from '../toast.ts';

/** In step mode, each command that changes files while the dashboard is open raises a card. */
export function followShellChanges(dashboard: Dashboard): StopSource {
  const openedAt = performance.timeOrigin;
  const listen = (row: JournalRow): void => {
    if (row.type === 'note' && row.topic === 'shell-change' && row.at >= openedAt)
      attempt(dashboard.store, () => raiseCard(dashboard, row));
  };
  dashboard.rowListeners.add(listen);
  return () => void dashboard.rowListeners.delete(listen);
}

async function raiseCard(dashboard: Dashboard, row: RowOf<'note'>): Promise<void> {
  const change = row.data as ShellChange;
  const { readChangeDiffs } = await import('../../snapshots/change-diffs.ts');
  putCard(dashboard.store, shellChangeCard(dashboard, row, change, await readChangeDiffs(change.ref)));
}
