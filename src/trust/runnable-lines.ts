import { commandLines } from '../text/command-lines.ts';
import { BLANK_LINE, line, span, type Line } from '../text/line.ts';
import type { Runnable } from './approved.ts';

/** Each item whole, as a person must see it before approving. The gutter keeps its text from posing as paqad's. */
export function runnableLines(items: readonly Runnable[]): Line[] {
  return items.flatMap(({ kind, name, content }, index) => [
    ...(index > 0 && kind === 'rule-script' ? [BLANK_LINE] : []),
    line(span(name, 'strong')),
    ...(kind === 'check'
      ? commandLines(content)
      : content
          .replace(/\r?\n$/, '')
          .split(/\r?\n/)
          .map((text) => ({ gutter: [span('│ ', 'dim')], spans: [span(text)], language: name }))),
  ]);
}
