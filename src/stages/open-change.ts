import { appendToLedger, LEDGER_FOLDER, type LedgerAuthor } from '../ledger/ledger.ts';
import { requireInsideOwnFolder } from '../project/own-folder.ts';
import { readText } from '../state/files.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import { readChange, type Change } from './change.ts';
import type { ChangeDetails, ChangeEntry } from './rows.ts';
import { joinPath } from '../state/join-path.ts';

/** In the project, because a command in Codex's sandbox can write nowhere else. */
const POINTER_FOLDER = `${LEDGER_FOLDER}/sessions`;

/** The change that a session works on. Without a session: the one that people and tools without hooks share. */
export function readOpenChange(root: string, sessionKey: string | undefined): Change | undefined {
  const change = readLatestChange(root, sessionKey);
  return change?.closedAt === undefined ? change : undefined;
}

export function findOpenChange(root: string, sessionKey: string | undefined): string | undefined {
  return readOpenChange(root, sessionKey)?.id;
}

/** Also when it has been closed. */
export function readLatestChange(root: string, sessionKey: string | undefined): Change | undefined {
  const id = readPointer(root, sessionKey);
  return id === undefined ? undefined : readChange(root, id);
}

export function ensureOpenChange(root: string, author: LedgerAuthor | undefined): string {
  return findOpenChange(root, author?.key) ?? startChange(root, author);
}

/** The session's earlier change stays open, and can be taken up again. */
export function startChange(root: string, author: LedgerAuthor | undefined, details: ChangeDetails = {}): string {
  // Not random: hooks run in parallel, and two that both find no change must open the same one.
  const deriveId = (earlier = ''): string => {
    const hash = shortHash([root, author?.key, earlier, details.title].join('\n'));
    const id = `C-${new Date().toISOString().slice(0, 10).replaceAll('-', '')}-${hash.slice(0, 10)}`;
    return readChange(root, id).closedAt === undefined ? id : deriveId(id);
  };
  const change = deriveId(readPointer(root, author?.key));
  const summary = details.title ? `opened "${details.title}"` : 'opened a change';
  appendToLedger<ChangeEntry>(root, { type: 'change-open', change, summary, ...details }, author);
  joinChange(root, author?.key, change);
  return change;
}

export function joinChange(root: string, sessionKey: string | undefined, change: string): void {
  const path = pointerPath(root, sessionKey);
  requireInsideOwnFolder(root, path);
  writeRecord(path, { change });
}

/** For a change that is committed with a passing verdict. The next source edit needs stages of its own. */
export function closeChange(root: string, change: string, reason: string, author?: LedgerAuthor): void {
  appendToLedger<ChangeEntry>(root, { type: 'change-close', change, summary: `closed: ${reason}` }, author);
}

/** A damaged pointer reads as none. That loosens nothing, and the next stage replaces it. */
function readPointer(root: string, sessionKey: string | undefined): string | undefined {
  const pointer = parseVersioned(readText(pointerPath(root, sessionKey)) ?? 'null') as { change?: unknown } | undefined;
  return typeof pointer?.change === 'string' ? pointer.change : undefined;
}

function pointerPath(root: string, sessionKey = 'no-session'): string {
  return joinPath(root, POINTER_FOLDER, `${sessionKey}.json`);
}
