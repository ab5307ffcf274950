import { readFileSync } from 'node:fs';
import { statIfExists } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';
import { applyHunks } from './apply-hunks.ts';
import { editNotebook, type NotebookEdit } from './edit-notebook.ts';
import { joinNotes } from './file-diff.ts';
import { listHunkSide, type FileEdit, type PatchHunk } from './file-edit.ts';
import { toCrLf } from './line-endings.ts';
import { replaceEverywhere, type Replacement } from './replace-text.ts';

const MAX_FILE_MB = 64;

export type Proposal = {
  /** Nothing when there is no such file. */
  readonly before: string | undefined;
  /** Nothing when the file is deleted. The same as `before` when the edit does not match. */
  readonly after: string | undefined;
  readonly note?: string;
  /** What to show instead of the whole file: a notebook's cell, or the text of an edit that does not match. */
  readonly excerpt?: { readonly oldText: string; readonly newText: string };
};

type Outcome = Omit<Proposal, 'before'>;

/** What a file holds now and will hold. `planned` has what earlier edits of the same call leave in each file. */
export function proposeEdit(edit: FileEdit, planned?: ReadonlyMap<string, string | undefined>): Proposal {
  const current = planned?.has(edit.path) ? { before: planned.get(edit.path) } : readCurrent(edit.path);
  return { ...applyEdit(edit, current.before), ...current };
}

/** The proposals of one call, in order: a patch may touch a path more than once. */
export function proposeEdits(edits: readonly FileEdit[]): (Proposal & { readonly edit: FileEdit })[] {
  const planned = new Map<string, string | undefined>();
  return edits.map((edit) => {
    const proposal = proposeEdit(edit, planned);
    const target = (edit.kind === 'patch' && edit.moveTo) || edit.path;
    const overwrites =
      target !== edit.path && proposeEdit({ kind: 'delete', path: target }, planned).before !== undefined;
    planned.set(edit.path, undefined).set(target, proposal.after);
    const note = overwrites ? joinNotes(proposal.note, 'The move overwrites an existing file.') : proposal.note;
    return { ...proposal, note, edit };
  });
}

function readCurrent(path: string): Pick<Proposal, 'before' | 'note'> {
  try {
    const stats = statIfExists(path);
    if (!stats) return { before: undefined };
    // Reading a pipe or a device might never end.
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_FILE_MB * 2 ** 20) throw new Error(`it is larger than ${MAX_FILE_MB} MB`);
    return { before: readFileSync(path, 'utf8') };
  } catch (error) {
    return { before: '', note: `What the file holds now is not shown: ${errorMessage(error)}.` };
  }
}

function applyEdit(edit: FileEdit, before: string | undefined): Outcome {
  switch (edit.kind) {
    case 'write':
      return { after: edit.habits?.keepsFileStyle && before?.includes('\r\n') ? toCrLf(edit.content) : edit.content };
    case 'delete':
      return before === undefined ? { after: undefined, note: 'The file does not exist.' } : { after: undefined };
    case 'replace':
      return replaceText(edit, before);
    case 'patch':
      return patchText(edit.hunks, before);
    case 'notebook':
      return changeCell(edit, before);
  }
}

function replaceText(edit: Replacement, before: string | undefined): Outcome {
  if (edit.oldText === '') {
    return before?.trim() ? unmatched(before, edit, 'The file already has content.') : { after: edit.newText };
  }
  const { count, after } = replaceEverywhere(before ?? '', edit);
  if (count === 0) return unmatched(before, edit, 'The old text was not found exactly.');
  return count > 1 && !edit.all ? unmatched(before, edit, `The old text occurs ${count} times.`) : { after };
}

function patchText(hunks: readonly PatchHunk[], before: string | undefined): Outcome {
  const after = before === undefined ? undefined : applyHunks(before, hunks);
  if (after !== undefined) return { after };
  const joinSide = (side: '-' | '+'): string => hunks.flatMap((hunk) => listHunkSide(hunk, side)).join('\n');
  return unmatched(before, { oldText: joinSide('-'), newText: joinSide('+') }, 'The old text was not found.');
}

function changeCell(edit: NotebookEdit, before: string | undefined): Outcome {
  const result = editNotebook(before ?? '', edit);
  if (!result) return unmatched(before, { oldText: '', newText: edit.source }, 'The notebook has no such cell.');
  const { after, ...excerpt } = result;
  if (edit.mode === 'insert') {
    return { after, excerpt, note: edit.cellId ? `Adds a cell after ${edit.cellId}.` : 'Adds a first cell.' };
  }
  return { after, excerpt, note: `${edit.mode === 'delete' ? 'Deletes' : 'Changes'} cell ${edit.cellId}.` };
}

function unmatched(before: string | undefined, requested: NonNullable<Proposal['excerpt']>, cause: string): Outcome {
  return {
    after: before,
    excerpt: { oldText: requested.oldText, newText: requested.newText },
    note: `${before === undefined ? 'The file does not exist.' : cause} This is the change as the agent wrote it.`,
  };
}
