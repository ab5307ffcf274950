import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { statIfExists } from '../state/files.ts';
import { appendRow, readRows } from '../state/json-lines.ts';
import { approvalsPath } from './places.ts';

export { isProtectedPath } from './places.ts';

/** `answer` marks a packet that paqad wrote for a person's answer, as against a change that they only allowed. */
type Approval = { readonly path: string; readonly digest: string; readonly answer?: boolean };

const ABSENT = 'absent';

/** Whether the file is as an allowed call, or paqad's own command or dashboard, last left it. That includes deleted. */
export function wasChangeApproved(root: string, relative: string): boolean {
  const digest = digestFile(join(root, relative));
  // Anyone may raise a decision.
  if (digest !== ABSENT && /^\.paqad\/decisions\/pending\/[^/]+$/.test(relative)) return true;
  return readLatest(root).get(relative)?.digest === digest;
}

/** Takes the file's present content, or its absence, as approved. */
export function recordApprovedChange(root: string, relative: string): void {
  const digest = digestFile(join(root, relative));
  if (readLatest(root).get(relative)?.digest !== digest) appendRow(approvalsPath(root), { path: relative, digest });
}

export function recordAnswer(root: string, relative: string, text: string | undefined): void {
  const digest = text === undefined ? ABSENT : digestText(text);
  appendRow(approvalsPath(root), { path: relative, digest, answer: true });
}

/** Gives a test of whether a packet's text is what paqad wrote for a person's answer. */
export function readAnswerApprovals(root: string): (relative: string, text: string) => boolean {
  const latest = readLatest(root);
  return (relative, text) => {
    const approval = latest.get(relative);
    return approval?.answer === true && approval.digest === digestText(text);
  };
}

function readLatest(root: string): Map<string, Approval> {
  const latest = new Map<string, Approval>();
  readRows<Approval>(approvalsPath(root), 0, (row) => latest.set(row.path, row));
  return latest;
}

function digestFile(path: string): string {
  const stats = statIfExists(path);
  if (!stats) return ABSENT;
  return stats.isFile() ? digestText(readFileSync(path, 'utf8')) : 'not a file';
}

/** Git may check a file out with other line endings. */
function digestText(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');
}
