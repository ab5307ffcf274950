import type { CallContext } from '../hook/context.ts';
import { journalFileName, journalPath } from '../journal/files.ts';
import type { JournalRow } from '../journal/row.ts';
import { readRows } from '../state/json-lines.ts';
import type { MigrationOutcome } from './gate.ts';
import { recordReview } from './reviews.ts';

/** Counts a key on this hook's card as the review. A host's own prompt, or a waiver from the feed, showed no migration. */
export function recordApprovedRun(context: CallContext, outcomes: readonly MigrationOutcome[]): void {
  if (!wasAllowedOnCard()) return;
  for (const { project, migrations } of outcomes.flatMap(({ shows }) => shows ?? [])) {
    for (const migration of migrations) {
      recordReview(project, migration, context.session);
      context.record({ type: 'note', topic: 'migration', word: 'reviewed', tone: 'good', summary: migration.path });
    }
  }
}

/** Whether the last hold of this process ended with a person's yes. */
function wasAllowedOnCard(): boolean {
  const startedAt = Date.now() - process.uptime() * 1000;
  let waitId: string | undefined;
  let isAllowed = false;
  for (const name of new Set([startedAt, Date.now()].map(journalFileName))) {
    readRows<JournalRow>(journalPath(name), 0, (row) => {
      if (row.type === 'wait' && row.hookPid === process.pid && row.at >= startedAt)
        [waitId, isAllowed] = [row.id, false];
      if (row.type === 'wait-end' && row.id === waitId) isAllowed = row.result === 'allowed';
    });
  }
  return isAllowed;
}
