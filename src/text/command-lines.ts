import { span, type Line, type Span } from './line.ts';

type Mark = { readonly start: number; readonly end: number };

const PROMPT = [span('$ ', 'dim')];
const INDENT = [span('  ')];
const BLANK = /^[ \t]*$/;
const LEAST_COLLAPSED = 3;

/** A whole shell command. Long runs of blank lines are counted, so that they cannot push its end out of sight. */
export function commandLines(command: string, marks: readonly Mark[] = []): Line[] {
  const ordered = marks.toSorted((first, second) => first.start - second.start);
  const groups: { blank: boolean; lines: Line[] }[] = [];
  let offset = 0;
  for (const text of command.split('\n')) {
    const next = { spans: markText(text, offset, ordered), language: 'shell' };
    const [last, blank] = [groups.at(-1), BLANK.test(text)];
    if (last?.blank === blank) last.lines.push(next);
    else groups.push({ blank, lines: [next] });
    offset += text.length + 1;
  }
  return groups
    .flatMap(({ blank, lines }) =>
      blank && lines.length >= LEAST_COLLAPSED ? [{ spans: [span(`⋮ ${lines.length} blank lines`, 'escape')] }] : lines,
    )
    .map((found, index) => ({ ...found, gutter: index === 0 ? PROMPT : INDENT }));
}

function markText(text: string, offset: number, marks: readonly Mark[]): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const mark of marks) {
    const start = Math.max(done, mark.start - offset);
    const end = Math.min(text.length, mark.end - offset);
    if (start >= end) continue;
    spans.push(span(text.slice(done, start)), span(text.slice(start, end), 'marked'));
    done = end;
  }
  return [...spans, span(text.slice(done))];
}
