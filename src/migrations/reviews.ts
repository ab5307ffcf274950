import { appendToLedger, type LedgerAuthor } from '../ledger/ledger.ts';
import type { Checkout } from '../project/checkout.ts';
import { findOpenChange } from '../stages/open-change.ts';
import { statIfExists } from '../state/files.ts';
import { writeRecord } from '../state/records.ts';
import { requireWaiversOn } from '../waivers/grant.ts';
import type { Migration } from './migration.ts';
import { migrationStatePath } from './state-paths.ts';

export function isReviewed(checkout: Checkout, { digest }: Pick<Migration, 'digest'>): boolean {
  return statIfExists(reviewPath(checkout, digest)) !== undefined;
}

/** Only a person's key, on a card that showed this content, leads here. */
export function recordReview(checkout: Checkout, migration: Migration, session?: LedgerAuthor): void {
  const { path, digest, risks } = migration;
  if (isReviewed(checkout, migration)) return;
  const change = session && findOpenChange(checkout.root, session.key);
  const summary = `A person reviewed the migration ${path}`;
  // The evidence comes first: a review must never be in force without its row.
  appendToLedger(checkout.root, { type: 'migration-review', summary, path, digest, risks, change }, session);
  writeRecord(reviewPath(checkout, digest), { path, reviewedAt: Date.now() });
}

/** Logs the exception that approving a risky migration takes under `block`. */
export function waiveRisks({ root }: Checkout, { path }: Migration, why: string, session?: LedgerAuthor): void {
  requireWaiversOn(root);
  const change = session && findOpenChange(root, session.key);
  appendToLedger(root, { type: 'waiver', summary: `migrations: ${path}`, gate: 'migrations', why, change }, session);
}

function reviewPath(checkout: Checkout, digest: string): string {
  return migrationStatePath(checkout, `${digest}.json`);
}
