import { appendToLedger, readLedger, type LedgerAuthor, type LedgerEntry } from '../ledger/ledger.ts';
import { findOpenChange } from '../stages/open-change.ts';

export type DecisionEntry = LedgerEntry & {
  readonly type: 'decision-opened' | 'decision-resolved' | 'decision-discarded' | 'decision-delivered';
  readonly decision: string;
  readonly chosen?: string;
  readonly by?: string;
  readonly via?: string;
};

/** The row joins the open change of the session that asked. */
export function logDecision(root: string, entry: DecisionEntry, author?: LedgerAuthor, askedBy = author?.key): void {
  appendToLedger(root, { ...entry, change: askedBy && findOpenChange(root, askedBy) }, author);
}

/** Whether `decision wait` has told this session. In Codex's sandbox the ledger is the only place where it can say so. */
export function wasDeliveredByWait(root: string, id: string, sessionKey: string, since: number): boolean {
  return readLedger(root).some(
    (row) =>
      row.type === 'decision-delivered' &&
      (row as Partial<DecisionEntry>).decision === id &&
      row.session === sessionKey &&
      Date.parse(row.at) >= since,
  );
}
