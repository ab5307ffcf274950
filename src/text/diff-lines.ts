import type { DiffHunk, FileDiff } from '../edits/file-diff.ts';
import { BLANK_LINE, line, span, textLines, type Line, type Span } from './line.ts';

/** A line of a hunk. Its numbers say where it is on each side, or where it would be. */
export type DiffCode = {
  readonly sign: string;
  readonly text: string;
  readonly oldNumber: number;
  readonly newNumber: number;
};

export type HunkLine = { readonly line: Line; readonly code?: DiffCode };

/** Each file's heading, note and hunks. Removed lines have no number, so they stand out without colour too. */
export function diffLines(files: readonly FileDiff[]): Line[] {
  return files.flatMap((file, index) => [
    ...(index > 0 ? [BLANK_LINE] : summarizeFiles(files)),
    describeFile(file),
    ...(file.note === undefined ? [] : textLines(file.note, 'attention')),
    ...listHunkLines(file).map((each) => each.line),
  ]);
}

/** A small pane shows only the first file, so the others, and above all a deletion, are announced. */
function summarizeFiles(files: readonly FileDiff[]): Line[] {
  if (files.length < 2) return [];
  const deleted = files.filter(({ status }) => status === 'deleted').length;
  return [line(span(`${files.length} files`, 'dim'), span(deleted > 0 ? `, ${deleted} to delete` : '', 'bad'))];
}

export function describeFile(file: FileDiff): Line {
  const facts: Span[] = [];
  if (file.status !== 'changed') facts.push(span(file.status, file.status === 'added' ? 'good' : 'bad'));
  if (file.movedTo !== undefined) facts.push(span('moved to', 'attention'), span(file.movedTo, 'strong'));
  if (file.added > 0) facts.push(span(`+${file.added}`, 'good'));
  if (file.removed > 0) facts.push(span(`−${file.removed}`, 'bad'));
  if (isCrlf(file)) facts.push(span('CRLF', 'dim'));
  return line(span(file.path, 'strong'), ...facts.flatMap((fact) => [' ', fact]));
}

export function listHunkLines(file: FileDiff): HunkLine[] {
  const lastNumber = file.hunks.reduce((last, hunk) => Math.max(last, findLastNumber(hunk)), 1);
  const digits = String(lastNumber).length;
  const language = file.movedTo ?? file.path;
  const crlf = isCrlf(file);
  return file.hunks.flatMap((hunk, index) => {
    let { oldStart: oldNumber, newStart: newNumber } = hunk;
    const lines = hunk.lines.map((marked): HunkLine => {
      const sign = marked.charAt(0);
      const text = marked.slice(1, crlf && marked.endsWith('\r') ? -1 : undefined);
      if (sign === '\\') return { line: { gutter: [span(' '.repeat(digits + 3))], spans: [span(text.trim(), 'dim')] } };
      const code = { sign, text, oldNumber, newNumber };
      if (sign !== '+') oldNumber++;
      if (sign === '-') {
        const gutter = [span(`${' '.repeat(digits)} −▌`, 'bad')];
        return { line: { gutter, spans: [span(text, 'bad')], language }, code };
      }
      // Some patches say what to change but not where.
      const label = (hunk.newStart > 0 ? String(newNumber++) : '').padStart(digits);
      const gutter = [sign === '+' ? span(`${label} +▌`, 'good') : span(`${label}   `, 'dim')];
      return { line: { gutter, spans: [span(text)], language }, code };
    });
    return index > 0 ? [{ line: line(span('⋮'.padStart(digits), 'dim')) }, ...lines] : lines;
  });
}

function findLastNumber(hunk: DiffHunk): number {
  return hunk.newStart + hunk.lines.filter((text) => !text.startsWith('-')).length - 1;
}

/** Only when every line agrees: a change of line endings must show. A file's last line may have no ending. */
function isCrlf(file: FileDiff): boolean {
  const lines = file.hunks.flatMap((hunk) => hunk.lines).filter((text) => !text.startsWith('\\'));
  const ended = lines.at(-1)?.startsWith(' ') && lines.length > 1 ? lines.slice(0, -1) : lines;
  return ended.length > 0 && ended.every((text) => text.endsWith('\r'));
}
