import { setImmediate as nextTurn } from 'node:timers/promises';
import { diffTexts } from '../edits/diff-edits.ts';
import { createBudget, type DiffBudget } from '../edits/diff-lines.ts';
import { joinNotes, type FileDiff } from '../edits/file-diff.ts';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { readContents, type Contents } from './read-contents.ts';
import { readSavedChange, type ChangeRef } from './saved-change.ts';
import { LINK_MODE, type FileChange } from './snapshot.ts';

/** The longest that the search for one file's hunks may keep the dashboard from its keys. */
const MAX_FILE_MS = 40;
const MAX_PAUSE_MS = 8;

/** One diff for each file of a saved change, in order. A renamed file has its old `path`, and `movedTo`. */
export async function readChangeDiffs(ref: ChangeRef): Promise<FileDiff[]> {
  return diffChanges(findCheckout(ref.root), readSavedChange(ref).files);
}

/** Gives way to other work between files. */
export async function diffChanges(
  checkout: Checkout,
  changes: readonly (FileChange & { readonly cause?: string })[],
): Promise<FileDiff[]> {
  const contents = await readContents(checkout, changes);
  const budget = createBudget();
  const diffs: FileDiff[] = [];
  let pausedAt = Date.now();
  for (const [at, change] of changes.entries()) {
    budget.searchMs = budget.lines > 0 ? MAX_FILE_MS : 0;
    const diff = diffContents(change, contents[at] ?? {}, budget);
    const doubt = change.cause && `It is unclear who changed this file: ${change.cause}.`;
    const moved = change.renamedFrom === undefined ? {} : { path: change.renamedFrom, movedTo: change.path };
    diffs.push({ ...diff, ...moved, note: joinNotes(doubt, describeModes(change), diff.note) });
    if (Date.now() - pausedAt > MAX_PAUSE_MS) pausedAt = await nextTurn().then(Date.now);
  }
  return diffs;
}

function diffContents({ path, status }: FileChange, contents: Contents, budget: DiffBudget): FileDiff {
  const { before, after, unavailable } = contents;
  if (unavailable === undefined) return diffTexts(path, before?.toString(), after?.toString(), budget);
  const note = `Not shown: ${unavailable}.`;
  return { path, status: status === 'renamed' ? 'changed' : status, added: 0, removed: 0, hunks: [], note };
}

function describeModes({ before, after }: FileChange): string | undefined {
  if (after?.mode === LINK_MODE) return 'A symbolic link.';
  if (before?.mode === LINK_MODE) return 'Was a symbolic link.';
  if (!before || !after || before.mode === after.mode) return undefined;
  return after.mode === '100755' ? 'Becomes executable.' : 'Is no longer executable.';
}
