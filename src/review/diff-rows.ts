import type { FileDiff } from '../edits/file-diff.ts';
import { describeFile, listHunkLines, type HunkLine } from '../text/diff-lines.ts';
import { BLANK_LINE, span, textLines, type Line } from '../text/line.ts';
import type { ReviewComment, Spot } from './comments.ts';

/** One line of a review. The cursor stops on those with a `kind`. */
export type ReviewRow = {
  readonly line: Line;
  /** An `entry` is in the list of files. A `change` starts a run of added and removed lines; all others are `code`. */
  readonly kind?: 'entry' | 'heading' | 'change' | 'code' | 'comment';
  readonly spot?: Spot;
  /** Where an editor should open. */
  readonly editAt?: number;
  readonly comment?: ReviewComment;
};

export type FileRows = { readonly path: string; readonly heading: ReviewRow; readonly rows: readonly ReviewRow[] };

/** Made once for a diff: comments are merged in later. */
export function listFileRows(file: FileDiff): FileRows {
  const path = file.movedTo ?? file.path;
  const body = listHunkLines(file).map((each, index, all) => toRow(path, each, all[index - 1]));
  const editAt = body.find(({ kind }) => kind === 'change')?.editAt;
  const line = { ...describeFile(file), gutter: [span('── ', 'accent')] };
  const heading: ReviewRow = { line, kind: 'heading', spot: { path }, editAt };
  const note = file.note === undefined ? [] : textLines(file.note, 'attention').map((text) => ({ line: text }));
  return { path, heading, rows: [{ line: BLANK_LINE }, heading, ...note, ...body] };
}

function toRow(path: string, { line, code }: HunkLine, previous: HunkLine | undefined): ReviewRow {
  if (!code) return { line };
  const isRemoved = code.sign === '-';
  const number = isRemoved ? code.oldNumber : code.newNumber;
  const startsChange = code.sign !== ' ' && (previous?.code?.sign ?? ' ') === ' ';
  return {
    line,
    kind: startsChange ? 'change' : 'code',
    spot: { path, quote: { text: code.text, above: previous?.code?.text, number, isRemoved } },
    editAt: Math.max(1, code.newNumber),
  };
}
