import type { DiffHunk, FileDiff } from '../edits/file-diff.ts';
import { BLANK_LINE, line, span, textLines, type Line, type Span } from './line.ts';

/** Each file's heading, note and hunks. Removed lines have no number, so they stand out without colour too. */
export function diffLines(files: readonly FileDiff[]): Line[] {
  return files.flatMap((file, index) => [
    ...(index > 0 ? [BLANK_LINE] : summarizeFiles(files)),
    describeFile(file),
    ...(file.note === undefined ? [] : textLines(file.note, 'attention')),
    ...listHunks(file),
  ]);
}

/** A small pane shows only the first file, so the others, and above all a deletion, are announced. */
function summarizeFiles(files: readonly FileDiff[]): Line[] {
  if (files.length < 2) return [];
  const deleted = files.filter(({ status }) => status === 'deleted').length;
  return [line(span(`${files.length} files`, 'dim'), span(deleted > 0 ? `, ${deleted} to delete` : '', 'bad'))];
}

function describeFile(file: FileDiff): Line {
  const facts: Span[] = [];
  if (file.status !== 'changed') facts.push(span(file.status, file.status === 'added' ? 'good' : 'bad'));
  if (file.movedTo !== undefined) facts.push(span('moved to', 'attention'), span(file.movedTo, 'strong'));
  if (file.added > 0) facts.push(span(`+${file.added}`, 'good'));
  if (file.removed > 0) facts.push(span(`−${file.removed}`, 'bad'));
  if (isCrlf(file)) facts.push(span('CRLF', 'dim'));
  return line(span(file.path, 'strong'), ...facts.flatMap((fact) => [' ', fact]));
}

function listHunks(file: FileDiff): Line[] {
  const lastNumber = file.hunks.reduce((last, hunk) => Math.max(last, findLastNumber(hunk)), 1);
  const digits = String(lastNumber).length;
  const language = file.movedTo ?? file.path;
  const crlf = isCrlf(file);
  return file.hunks.flatMap((hunk, index) => {
    let number = hunk.newStart;
    const lines = hunk.lines.map((text): Line => {
      const code = text.slice(1, crlf && text.endsWith('\r') ? -1 : undefined);
      if (text.startsWith('\\')) return { gutter: [span(' '.repeat(digits + 3))], spans: [span(code.trim(), 'dim')] };
      if (text.startsWith('-')) {
        return { gutter: [span(`${' '.repeat(digits)} −▌`, 'bad')], spans: [span(code, 'bad')], language };
      }
      // Some patches say what to change but not where.
      const label = (hunk.newStart > 0 ? String(number++) : '').padStart(digits);
      const gutter = text.startsWith('+') ? span(`${label} +▌`, 'good') : span(`${label}   `, 'dim');
      return { gutter: [gutter], spans: [span(code)], language };
    });
    return index > 0 ? [line(span('⋮'.padStart(digits), 'dim')), ...lines] : lines;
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
