import type { World } from '../support/world.ts';

/** Does the thing once, and gives the milliseconds that count. */
export type Timing = () => number | Promise<number>;

export type BenchCase = {
  readonly name: string;
  /** The highest ratio of subject to baseline that passes. Without it, the case only reports. */
  readonly target?: number;
  /** Gets a world of its own, which is closed afterwards. */
  readonly prepare: (world: World) => Promise<{ readonly subject: Timing; readonly baseline: Timing }>;
};

export type Comparison = { readonly subjectMs: number; readonly baselineMs: number; readonly ratio: number };

/** Enough to fill the code caches. */
const WARM_UP_PAIRS = 2;

/** Runs the two in pairs, each first in turn, so that a busy machine slows both alike. The ratio is the pairs' median. */
export async function compare(subject: Timing, baseline: Timing, pairs: number): Promise<Comparison> {
  const samples: { subjectMs: number; baselineMs: number }[] = [];
  for (let pair = -WARM_UP_PAIRS; pair < pairs; pair++) {
    const sample =
      pair % 2 === 0
        ? { subjectMs: await subject(), baselineMs: await baseline() }
        : { baselineMs: await baseline(), subjectMs: await subject() };
    if (pair >= 0) samples.push(sample);
  }
  return {
    subjectMs: median(samples.map(({ subjectMs }) => subjectMs)),
    baselineMs: median(samples.map(({ baselineMs }) => baselineMs)),
    ratio: median(samples.map(({ subjectMs, baselineMs }) => subjectMs / baselineMs)),
  };
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)]! + sorted[Math.floor(sorted.length / 2)]!) / 2;
}
