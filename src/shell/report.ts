import type { Effect, Invocation, ShellAnalysis } from './analysis.ts';
import { LimitError, MAX_EXPANDED_CHARACTERS, MAX_FOLDER_ENTRIES, MAX_STEPS, MAX_WORDS } from './limits.ts';
import type { Value } from './value.ts';

/** What one analysis has found so far, and how much more work it may do. */
export type Report = {
  readonly commandLength: number;
  readonly invocations: Invocation[];
  readonly effects: Effect[];
  readonly listed: Set<string>;
  /** Folders that the line itself makes, and the text that it puts in files. */
  readonly folders: Set<string>;
  readonly contents: Map<string, Value>;
  /** Variables changed from inside an expansion, as by `$((n++))`, whose value is no longer followed. */
  readonly untracked: Set<string>;
  /** The positions of what is already recorded, since branches and loops repeat themselves. */
  readonly positions: Map<string, number>;
  readonly left: { steps: number; words: number; characters: number; folderEntries: number };
  unparsed?: ShellAnalysis['unparsed'];
};

export function createReport(commandLength: number): Report {
  return {
    commandLength,
    invocations: [],
    effects: [],
    listed: new Set(),
    folders: new Set(),
    contents: new Map(),
    untracked: new Set(),
    positions: new Map(),
    left: {
      steps: MAX_STEPS,
      words: MAX_WORDS,
      characters: MAX_EXPANDED_CHARACTERS,
      folderEntries: MAX_FOLDER_ENTRIES,
    },
  };
}

/** Returns the item's position in the list. */
export function addOnce<Item extends Effect | Invocation>(report: Report, list: Item[], item: Item): number {
  const key = JSON.stringify(item);
  // Twice the text of a word: once as an argument, once as a path.
  spend(report, 'characters', key.length / 2);
  const position = report.positions.get(key) ?? list.push(item) - 1;
  report.positions.set(key, position);
  return position;
}

export function spend(report: Report, budget: 'steps' | 'words' | 'characters', amount = 1): void {
  report.left[budget] -= amount;
  if (report.left[budget] >= 0) return;
  throw new LimitError(budget === 'steps' ? `it runs more than ${MAX_STEPS} commands` : 'it expands to too much text');
}
