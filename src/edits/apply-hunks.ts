import { listHunkSide, type PatchHunk } from './file-edit.ts';
import { trim, trimEnd } from './patch-whitespace.ts';

type Placement = { readonly start: number; readonly lines: readonly string[] };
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
  for (const placement of placements) {
    result += lines.slice(next, placement.start).join('');
    next = Math.max(next, placement.start);
    for (const line of placement.lines) {
      // Context keeps the file's own spelling, however loosely it matched.
      if (line[0] === ' ') result += lines[next];
      if (line[0] === '+') result += line.slice(1) + ending;
      else next++;
    }
  }
  return result + lines.slice(next).join('');
}

function placeHunks(lines: readonly string[], hunks: readonly PatchHunk[]): Placement[] | undefined {
  const find = createFinder(lines);
  const placements: Placement[] = [];
  let from = 0;
  for (const hunk of hunks) {
    if (hunk.anchor !== undefined) {
      from = find([hunk.anchor], from, false) + 1;
      if (from === 0) return undefined;
    }
    let wanted = listHunkSide(hunk, '-');
    // With nothing to match, Codex appends to the file, even below an anchor.
    if (wanted.length === 0) {
      placements.push({ start: lines.length, lines: hunk.lines });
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
    placements.push({ start, lines: hunkLines });
    from = start + wanted.length;
  }
  return placements.sort((first, second) => first.start - second.start);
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
