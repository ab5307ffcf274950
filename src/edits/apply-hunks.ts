import { listHunkSide, type PatchHunk } from './file-edit.ts';
import { trim, trimEnd } from './patch-whitespace.ts';

/** One line added before, or else removed at, an index of the old file. */
type Placement = { readonly at: number; readonly added?: string };
type FindLines = (wanted: readonly string[], from: number, atEnd: boolean) => number;

/** Codex searches the whole file with each of these in turn. */
const COMPARISONS: readonly ((line: string) => string)[] = [(line) => line, trimEnd, trim, simplifyPunctuation];

/** The text after a Codex patch; nothing when a hunk does not match. */
export function applyHunks(text: string, hunks: readonly PatchHunk[]): string | undefined {
  const ending = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const lines: string[] = text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
  const placements = placeHunks(
    lines.map((line) => line.replace(/\r?\n$|\r$/, '')),
    hunks,
  );
  if (!placements) return undefined;
  if (/[^\r\n]/.test(text.slice(-1))) lines.push(`${lines.pop()}${ending}`);

  let result = '';
  let next = 0;
  // Context is copied from the file, so it keeps its own spelling however loosely it matched.
  for (const { at, added } of placements) {
    result += lines.slice(next, at).join('') + (added === undefined ? '' : added + ending);
    next = Math.max(next, added === undefined ? at + 1 : at);
  }
  return result + lines.slice(next).join('');
}

function placeHunks(lines: readonly string[], hunks: readonly PatchHunk[]): Placement[] | undefined {
  const find = createFinder(lines);
  const placed: Placement[][] = [];
  let from = 0;
  for (const hunk of hunks) {
    if (hunk.anchor !== undefined) {
      from = find([hunk.anchor], from, false) + 1;
      if (from === 0) return undefined;
    }
    let wanted = listHunkSide(hunk, '-');
    // With nothing to match, Codex appends to the file, even below an anchor.
    if (wanted.length === 0) {
      placed.push(placeLines(hunk.lines, lines.length));
      continue;
    }
    let hunkLines = hunk.lines;
    let start = find(wanted, from, hunk.atEndOfFile);
    if (start < 0 && wanted.at(-1) === '') {
      wanted = wanted.slice(0, -1);
      hunkLines = dropFinalBlank(hunkLines);
      start = find(wanted, from, hunk.atEndOfFile);
    }
    if (start < 0) return undefined;
    placed.push(placeLines(hunkLines, start));
    from = start + wanted.length;
  }
  return placed.flat().sort((first, second) => first.at - second.at);
}

function placeLines(hunkLines: readonly string[], start: number): Placement[] {
  const placements: Placement[] = [];
  let index = start;
  let runStart = start;
  for (const line of hunkLines) {
    if (line[0] === '+') placements.push({ at: runStart, added: line.slice(1) });
    else if (line[0] === '-') placements.push({ at: index++ });
    else runStart = ++index;
  }
  return placements;
}

/** A blank last line may stand for the file's final newline, on either side of the hunk. */
function dropFinalBlank(lines: readonly string[]): string[] {
  const lastOld = lines.findLastIndex((line) => line[0] !== '+');
  const rest = lines.toSpliced(lastOld, 1, ...(lines[lastOld] === ' ' ? ['+'] : []));
  const lastNew = rest.findLastIndex((line) => line[0] !== '-');
  if (rest[lastNew]?.length !== 1) return rest;
  return rest.toSpliced(lastNew, 1, ...(rest[lastNew] === ' ' ? ['-'] : []));
}

function createFinder(lines: readonly string[]): FindLines {
  const simplified: string[][] = [];
  return (wanted, from, atEnd) => {
    if (wanted.length === 0) return from;
    const last = lines.length - wanted.length;
    for (const [level, simplify] of COMPARISONS.entries()) {
      const haystack = (simplified[level] ??= lines.map(simplify));
      const needle = wanted.map(simplify);
      for (let start = atEnd ? Math.max(from, last) : from; start <= last; start++) {
        if (needle.every((line, offset) => line === haystack[start + offset])) return start;
      }
    }
    return -1;
  };
}

function simplifyPunctuation(line: string): string {
  return trim(line)
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u00A0\u2002-\u200A\u202F\u205F\u3000]/g, ' ');
}
