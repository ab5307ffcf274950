import { displayPath } from '../project/checkout.ts';
import { createBudget, diffLines, type DiffBudget } from './diff-lines.ts';
import { joinNotes, type FileDiff } from './file-diff.ts';
import type { FileEdit } from './file-edit.ts';
import { nameLineEnding, toLineFeeds } from './line-endings.ts';
import { proposeEdits } from './propose.ts';

const BYTE_ORDER_MARK = /^\uFEFF/;

/** One diff for each edit of a call, in the order that they apply. */
export function diffEdits(edits: readonly FileEdit[], root: string): FileDiff[] {
  const budget = createBudget();
  return proposeEdits(edits).map(({ edit, before, after, excerpt, note }) => {
    const path = displayPath(root, edit.path);
    const diff = excerpt
      ? diffTexts(path, endLine(excerpt.oldText), endLine(excerpt.newText), budget)
      : diffTexts(path, before, after, budget);
    const movedTo = edit.kind === 'patch' && edit.moveTo ? displayPath(root, edit.moveTo) : undefined;
    return { ...diff, movedTo, note: joinNotes(note, diff.note) };
  });
}

/** A missing side means that the file is added or deleted. Diffs that are shown together share one `budget`. */
export function diffTexts(
  path: string,
  before: string | undefined,
  after: string | undefined,
  budget: DiffBudget = createBudget(),
): FileDiff {
  const status = after === undefined ? 'deleted' : before === undefined ? 'added' : 'changed';
  const [oldText, newText] = [before ?? '', after ?? ''];
  if (isBinary(newText) || (isBinary(oldText) && !newText)) {
    return { path, status, added: 0, removed: 0, hunks: [], note: 'Binary content is not shown.' };
  }
  if (isBinary(oldText)) {
    const diff = diffTexts(path, '', newText, budget);
    return { ...diff, note: joinNotes('Replaces binary content.', diff.note) };
  }
  const [oldPlain, newPlain] = [toPlainText(oldText), toPlainText(newText)];
  // New line endings would bury the other changes, so they mark lines only when nothing else does.
  const diff = oldPlain === newPlain ? diffLines(oldText, newText, budget) : diffLines(oldPlain, newPlain, budget);
  const hidden = oldText && newText ? describeHiddenChanges(oldText, newText) : undefined;
  return { path, status, ...diff, note: joinNotes(hidden, diff.note) };
}

/** One stray NUL must not hide a script from the person who approves it, so a tenth of the text has to be unreadable. */
function isBinary(text: string): boolean {
  const sample = text.slice(0, 8000);
  return sample.includes('\0') && sample.replace(/[^\0-\x08\x0E-\x1A\uFFFD]/g, '').length > sample.length / 10;
}

function toPlainText(text: string): string {
  return toLineFeeds(text.replace(BYTE_ORDER_MARK, ''));
}

function describeHiddenChanges(before: string, after: string): string | undefined {
  const [oldEnding, newEnding] = [nameLineEnding(before), nameLineEnding(after)];
  const describe = (thing: string, had: boolean, has: boolean): string | false =>
    had !== has && `${has ? 'Adds' : 'Removes'} the ${thing}.`;
  return joinNotes(
    oldEnding && newEnding && oldEnding !== newEnding && `Line endings change from ${oldEnding} to ${newEnding}.`,
    describe('final newline', before.endsWith('\n'), after.endsWith('\n')),
    describe('byte order mark', BYTE_ORDER_MARK.test(before), BYTE_ORDER_MARK.test(after)),
  );
}

function endLine(text: string): string {
  return text && `${text}\n`;
}
