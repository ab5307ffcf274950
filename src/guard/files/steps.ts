import type { Effect, Invocation, SourceRange } from '../../shell/analysis.ts';
import { changesFiles, type Line } from '../scene.ts';

/** What one program, or one redirect, changes. */
export type Step = {
  readonly range: SourceRange;
  /** The text of that range. */
  readonly source: string;
  readonly by?: Invocation;
  readonly effects: Effect[];
  /** The changes that come earlier in the line. */
  readonly before: readonly Effect[];
};

export function groupSteps({ command, analysis: { effects, invocations } }: Line): Step[] {
  const steps = new Map<number | Effect, Step>();
  const changes = effects.filter(changesFiles);
  for (const [index, effect] of changes.entries()) {
    const { range, invocation } = effect;
    if (steps.get(invocation ?? effect)?.effects.push(effect)) continue;
    const source = command.slice(range.start, range.end);
    steps.set(invocation ?? effect, {
      range,
      source,
      by: invocations[invocation ?? -1],
      effects: [effect],
      before: changes.slice(0, index),
    });
  }
  return [...steps.values()];
}
