import { listGatedWrites, type CallFacts, type WriteTarget } from '../gates/facts.ts';
import { isSourcePath } from './source-path.ts';

/** The writes of a call that need stages. */
export function listSourceWrites(facts: CallFacts): WriteTarget[] {
  return listGatedWrites(facts).filter(({ relative, isSourceFree }) => isSourcePath(relative) && !isSourceFree);
}

/** Lines added plus lines removed. A line that only moves is not counted, which needs no diff. */
export function countChangedLines(before = '', after = ''): number {
  const surplus = new Map<string, number>();
  const tally = (text: string, step: number): void => {
    const lines = text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
    for (const line of lines) surplus.set(line, (surplus.get(line) ?? 0) + step);
  };
  tally(before, -1);
  tally(after, 1);
  return [...surplus.values()].reduce((sum, count) => sum + Math.abs(count), 0);
}
