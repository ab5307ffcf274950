import type { CallFacts, WriteTarget } from '../gates/facts.ts';
import { isHostPlanFile } from '../hosts/plan-files.ts';
import { isSourcePath } from './source-path.ts';

/** The writes of a call that need stages. Making a folder changes nothing that could be merged. */
export function listSourceWrites({ writes, shell }: CallFacts): WriteTarget[] {
  const makesFolder = ({ range }: WriteTarget): boolean =>
    shell?.invocations.some(
      (run) => run.program === 'mkdir' && run.range.start === range?.start && run.range.end === range.end,
    ) ?? false;
  return writes.filter(
    (target) => isSourcePath(target.relative) && !isHostPlanFile(target.path) && !makesFolder(target),
  );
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
