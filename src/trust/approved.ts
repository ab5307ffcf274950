import { createHash, randomUUID } from 'node:crypto';
import { join, relative } from 'node:path';
import { isLinkedWorktree, realPath, type Checkout } from '../project/checkout.ts';
import { readText, replaceFile } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { readChecks, type ProjectCheck } from './profile.ts';
import { readRuleScriptFiles } from './rule-script-files.ts';

/** Something of the project's that paqad would run: a check's command, or a rule script's path and text. */
export type Runnable = { readonly kind: 'check' | 'rule-script'; readonly name: string; readonly content: string };

/** In the git folder, which no clone carries: another repository put at the same path inherits no approval. */
const CLONE_ID_FILE = 'paqad-clone-id';

/** Loads node:crypto and yaml, so a hook imports this file lazily. */
export function isApproved(checkout: Checkout, item: Runnable): boolean {
  return readRecord(join(approvalsFolder(checkout), nameApproval(item))) !== undefined;
}

/** Holds for every worktree of the repository. A file for each item, so that two writers lose nothing. */
export function approve(checkout: Checkout, items: readonly Runnable[]): void {
  if (items.length === 0) return;
  const idFile = checkout.git && join(checkout.git.commonDir, CLONE_ID_FILE);
  if (idFile && !readText(idFile)) replaceFile(idFile, randomUUID());
  const folder = approvalsFolder(checkout);
  const at = new Date().toISOString();
  for (const item of items)
    writeRecord(join(folder, nameApproval(item)), { root: checkout.root, kind: item.kind, name: item.name, at });
  // The dashboard watches this one file, to learn of approvals given elsewhere.
  replaceFile(statePath('approved', 'latest'), at);
}

export function listRunnable(root: string): Runnable[] {
  return [...readChecks(root).map(toRunnable), ...listRuleScripts(root)];
}

export function listUnapproved(checkout: Checkout): Runnable[] {
  return listRunnable(checkout.root).filter((item) => !isApproved(checkout, item));
}

/** All or nothing, because one script can import any file beside it. */
export function areRuleScriptsApproved(checkout: Checkout): boolean {
  return listRuleScripts(checkout.root).every((item) => isApproved(checkout, item));
}

export function toRunnable({ name, command }: ProjectCheck): Runnable {
  return { kind: 'check', name, content: command };
}

export function listRuleScripts(root: string): Runnable[] {
  return [...readRuleScriptFiles(root)].map(([name, content]) => ({ kind: 'rule-script', name, content }));
}

function approvalsFolder({ root, git }: Checkout): string {
  const isOwnRepository = git && (git.commonDir === join(git.topLevel, '.git') || isLinkedWorktree(git));
  const identity = isOwnRepository
    ? [realPath(git.commonDir), readText(join(git.commonDir, CLONE_ID_FILE)), relative(git.topLevel, root)]
    : [root];
  return statePath('approved', hash(identity));
}

/** A command does the same under any name. A file under another name is loaded by other scripts. */
function nameApproval({ kind, name, content }: Runnable): string {
  return `${hash([kind, kind === 'check' ? '' : name, content])}.json`;
}

function hash(parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}
