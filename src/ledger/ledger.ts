import { lstatSync } from 'node:fs';
import type { HostId } from '../hosts/event.ts';
import { describeOutwardLink, requireInsideOwnFolder } from '../project/own-folder.ts';
import { listFolder } from '../state/files.ts';
import { appendRow, readRows } from '../state/json-lines.ts';
import { fileSafe } from '../state/paths.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { joinPath } from '../state/join-path.ts';

export const LEDGER_FOLDER = '.paqad/ledger';

/** Each type of row adds fields of its own. */
export type LedgerEntry = {
  readonly type: string;
  /** One line that says what happened, so that any row can be listed. */
  readonly summary: string;
  readonly change?: string;
};

export type LedgerRow<Entry extends LedgerEntry = LedgerEntry> = Entry & {
  /** ISO 8601. */
  readonly at: string;
  /** Both are null for a row that no agent session caused. */
  readonly host: HostId | null;
  readonly session: string | null;
};

export type LedgerAuthor = { readonly host: HostId; readonly key: string };

/** The ledger is evidence, not authority: an agent can write to it, so no approval or check result is read from it. */
export function appendToLedger<Entry extends LedgerEntry>(root: string, entry: Entry, author?: LedgerAuthor): void {
  const at = new Date().toISOString();
  const path = entry.change
    ? changePath(root, entry.change)
    : joinPath(root, LEDGER_FOLDER, 'events', `${at.slice(0, 7)}.jsonl`);
  requireInsideOwnFolder(root, path);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) throw describeOutwardLink(path);
  const masked: unknown = JSON.parse(JSON.stringify(entry), (_key, value: unknown) =>
    typeof value === 'string' ? maskSecrets(value) : value,
  );
  appendRow(path, { at, host: author?.host ?? null, session: author?.key ?? null, ...(masked as Entry) });
}

/** One change's rows, oldest first. A change has a file of its own, so that a gate reads only that. */
export function readChangeRows(root: string, change: string): LedgerRow[] {
  return readFile(changePath(root, change));
}

/** Every row, oldest first. */
export function readLedger(root: string): LedgerRow[] {
  const folders = ['changes', 'events'].map((name) => joinPath(root, LEDGER_FOLDER, name));
  return folders
    .flatMap((folder) =>
      listFolder(folder)
        .filter((name) => name.endsWith('.jsonl'))
        .map((name) => joinPath(folder, name)),
    )
    .flatMap(readFile)
    .sort((first, second) => Date.parse(first.at) - Date.parse(second.at));
}

export function changePath(root: string, change: string): string {
  return joinPath(root, LEDGER_FOLDER, 'changes', `${fileSafe(change)}.jsonl`);
}

function readFile(path: string): LedgerRow[] {
  const rows: LedgerRow[] = [];
  readRows<LedgerRow>(path, 0, (row) => isWellFormed(row) && rows.push(row));
  return rows;
}

/** Anyone can write to these files, and one stray line must not stop every reader. */
function isWellFormed({ type, summary, at, host, session, change }: LedgerRow): boolean {
  const texts = [type, summary, at, host ?? '', session ?? '', change ?? ''];
  return texts.every((text) => typeof text === 'string');
}
