import { structuredPatch } from 'diff';
import { plural } from '../text/format.ts';
import { joinNotes, type DiffHunk, type FileDiff } from './file-diff.ts';

const CONTEXT_LINES = 3;
const MAX_LINES = 20_000;
const MAX_CHARACTERS = 4_000_000;
const MAX_SEARCH_MS = 1000;
/** Enough for an ordinary file, so that one hard file does not spoil the diffs after it. */
const MIN_SEARCH_MS = 20;

/** What is left to spend on the diffs of one card. */
export type DiffBudget = { lines: number; characters: number; searchMs: number };

export function createBudget(): DiffBudget {
  return { lines: MAX_LINES, characters: MAX_CHARACTERS, searchMs: MAX_SEARCH_MS };
}

/** Hunks that fit the budget. The counts cover the whole change. */
export function diffLines(before: string, after: string, budget: DiffBudget): Omit<FileDiff, 'path' | 'status'> {
  const hunks = (before && after && searchHunks(before, after, budget)) || replaceWhole(before, after);
  const count = (sign: string): number =>
    hunks.reduce((sum, hunk) => hunk.lines.reduce((total, line) => total + Number(line[0] === sign), sum), 0);
  return { added: count('+'), removed: count('-'), ...fitHunks(hunks, budget) };
}

function searchHunks(before: string, after: string, budget: DiffBudget): DiffHunk[] | undefined {
  const started = Date.now();
  const timeout = Math.max(budget.searchMs, MIN_SEARCH_MS);
  const patch = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, timeout });
  budget.searchMs -= Date.now() - started;
  return patch?.hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    lines: lines.filter((line) => line[0] !== '\\'),
  }));
}

/** Everything from the first to the last line that differs, removed and added. */
function replaceWhole(before: string, after: string): DiffHunk[] {
  if (before === after) return [];
  const [oldLines, newLines] = [splitLines(before), splitLines(after)];
  const shorter = Math.min(oldLines.length, newLines.length);
  let head = 0;
  while (head < shorter && oldLines[head] === newLines[head]) head++;
  let tail = 0;
  while (head + tail < shorter && oldLines.at(-1 - tail) === newLines.at(-1 - tail)) tail++;
  const start = Math.max(0, head - CONTEXT_LINES);
  const oldEnd = oldLines.length - tail;
  const mark = (sign: string, lines: string[]): string[] => lines.map((line) => sign + line);
  const lines = mark(' ', oldLines.slice(start, head)).concat(
    mark('-', oldLines.slice(head, oldEnd)),
    mark('+', newLines.slice(head, newLines.length - tail)),
    mark(' ', oldLines.slice(oldEnd, oldEnd + CONTEXT_LINES)),
  );
  return [{ oldStart: start + 1, newStart: start + 1, lines }];
}

function splitLines(text: string): string[] {
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

function fitHunks(hunks: readonly DiffHunk[], budget: DiffBudget): Pick<FileDiff, 'hunks' | 'note'> {
  const shown: DiffHunk[] = [];
  let linesLeftOut = 0;
  let charactersLeftOut = 0;
  for (const hunk of hunks) {
    const lines: string[] = [];
    for (const line of hunk.lines) {
      if (budget.lines <= 0 || budget.characters <= 0) break;
      lines.push(line.slice(0, budget.characters));
      charactersLeftOut = Math.max(0, line.length - budget.characters);
      budget.lines--;
      budget.characters -= line.length;
    }
    linesLeftOut += hunk.lines.length - lines.length;
    if (lines.length > 0) shown.push({ ...hunk, lines });
  }
  const note = joinNotes(
    charactersLeftOut > 0 && `The last line is cut by ${plural(charactersLeftOut, 'character')}.`,
    linesLeftOut > 0 && `${plural(linesLeftOut, 'more line')} not shown.`,
  );
  return { hunks: shown, note };
}
