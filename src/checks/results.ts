import { rmSync } from 'node:fs';
import type { Checkout } from '../project/checkout.ts';
import { identifyProject } from '../project/identity.ts';
import { listFolder, readText, statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { digest } from '../waivers/waiver.ts';
import type { CheckResult } from './run-check.ts';

/** Dependencies and other ignored files are no part of a tree, so a pass does not hold for ever. */
const REUSE_MS = 60 * 60 * 1000;
const KEPT_MS = 7 * 24 * REUSE_MS;

export type StoredResult = CheckResult & {
  readonly at: number;
  /** The folder in which it ran. */
  readonly root: string;
  readonly sandboxed: boolean;
};

/** The same for every worktree of a repository that holds this tree. */
export function nameWork(checkout: Checkout, tree: string | undefined): string {
  return digest(identifyProject(checkout), tree);
}

export function readResult(checkout: Checkout, tree: string, command: string): StoredResult | undefined {
  return parseVersioned(readText(resultPath(checkout, tree, command)) ?? 'null') as StoredResult | undefined;
}

/** A recent pass, or a failure of a run that this one has just waited for. */
export function isReusable(result: StoredResult, asked: Pick<StoredResult, 'at' | 'root' | 'sandboxed'>): boolean {
  if (result.status === 'pass') return Math.abs(asked.at - result.at) < REUSE_MS;
  return result.at >= asked.at && result.root === asked.root && result.sandboxed === asked.sandboxed;
}

/** Only for a run that a hook or the dashboard started: an agent chooses the environment of its own. */
export function saveResult(checkout: Checkout, tree: string, command: string, result: StoredResult): void {
  writeRecord(resultPath(checkout, tree, command), result);
}

export function pruneResults(): void {
  for (const path of listFolder(statePath('check-results')).map((name) => statePath('check-results', name))) {
    if (Date.now() - (statIfExists(path)?.mtimeMs ?? 0) > KEPT_MS) rmSync(path, { force: true });
  }
}

function resultPath(checkout: Checkout, tree: string, command: string): string {
  return statePath('check-results', `${digest(nameWork(checkout, tree), command)}.json`);
}
