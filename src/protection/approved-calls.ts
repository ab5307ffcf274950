import { lstatSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LEDGER_FOLDER } from '../ledger/ledger.ts';
import { findCheckout, pathInside } from '../project/checkout.ts';
import { listFolder, statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { recordApprovedChange } from './approved-changes.ts';
import { isProtectedPath, isWithin } from './places.ts';

/** The protected files at some paths at one moment, each with a stamp that any change alters. */
export type Survey = { readonly paths: readonly string[]; readonly stamps: Readonly<Record<string, string>> };

export function noteCall(notePath: string, paths: readonly string[]): void {
  writeRecord(notePath, surveyPaths(paths));
}

export function recordCall(notePath: string): void {
  const before = readRecord<Survey>(notePath);
  rmSync(notePath, { force: true });
  if (before) approveChangesSince(before);
}

export function surveyPaths(paths: readonly string[]): Survey {
  return { paths, stamps: Object.fromEntries(paths.flatMap(stampFiles)) };
}

/** Only what changed since then is approved: an earlier change to another file gains nothing from it. */
export function approveChangesSince({ paths, stamps: before }: Survey): void {
  const after = surveyPaths(paths).stamps;
  for (const path of Object.keys({ ...before, ...after })) {
    if (before[path] === after[path]) continue;
    const { root } = findCheckout(dirname(path));
    const relative = pathInside(root, path);
    if (relative && isProtectedPath(relative)) recordApprovedChange(root, relative);
  }
}

/** The ledger and per-user state change all the time, and no verdict asks who changed them. */
function stampFiles(path: string): [string, string][] {
  if (isWithin(statePath(), path) || path.endsWith(join(LEDGER_FOLDER))) return [];
  const stats = statIfExists(path) && lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [[path, `${stats.ino} ${stats.size} ${stats.ctimeMs}`]];
  // An agent's home folder also holds its transcripts.
  const isWorthEntering = isProtectedPath(path) || /[\\/]\.paqad\b/.test(path);
  return listFolder(path)
    .map((name) => join(path, name))
    .flatMap((child) => (isWorthEntering || isProtectedPath(child) ? stampFiles(child) : []));
}
