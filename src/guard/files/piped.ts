import type { Invocation } from '../../shell/analysis.ts';
import type { Line } from '../scene.ts';

/** These pass on some of their lines, unchanged. */
const FILTER = /^(?:grep|egrep|head|tail|sort|uniq)$/;

/** The program whose output reaches `consumer` through a pipeline, then the filters on the way. */
export function listFeeders({ command, analysis: { invocations } }: Line, consumer: Invocation): Invocation[] {
  const feeders: Invocation[] = [];
  let next = consumer;
  for (const each of invocations.slice(0, invocations.indexOf(consumer)).reverse()) {
    if (command.slice(each.range.end, next.range.start).trim() !== '|') return [];
    feeders.unshift(each);
    if (!FILTER.test(each.program)) return feeders;
    next = each;
  }
  return [];
}
