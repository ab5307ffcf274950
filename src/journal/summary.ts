import type { JournalRow, RowOf } from './row.ts';

export type Summary = {
  /** Most frequent first. */
  readonly refusalsByGate: readonly (readonly [gate: string, count: number])[];
  readonly waivers: readonly RowOf<'note'>[];
  /** Oldest first. */
  readonly verdicts: readonly RowOf<'note'>[];
  readonly waits?: {
    readonly count: number;
    readonly medianMs: number;
    readonly longestMs: number;
    readonly totalMs: number;
  };
};

/** `rows` are newest first. */
export function summarize(rows: readonly JournalRow[]): Summary {
  const notes = (topic: string): RowOf<'note'>[] =>
    rows.flatMap((row) => (row.type === 'note' && row.topic === topic ? row : []));
  const waited = rows
    .flatMap((row) => (row.type === 'wait-end' ? row.waitedMs : []))
    .sort((first, second) => first - second);
  return {
    refusalsByGate: tally(rows.flatMap((row) => (row.type === 'outcome' && row.outcome === 'refuse' ? row.gate : []))),
    waivers: notes('waiver'),
    verdicts: notes('verdict').reverse(),
    waits:
      waited.length === 0
        ? undefined
        : {
            count: waited.length,
            medianMs: waited[Math.floor(waited.length / 2)] ?? 0,
            longestMs: waited.at(-1) ?? 0,
            totalMs: waited.reduce((sum, ms) => sum + ms, 0),
          },
  };
}

/** Each value with its count, most frequent first. */
export function tally(values: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, first], [, second]) => second - first);
}
