import { highlight } from './highlight.ts';
import type { Line, Row, Span } from './line.ts';
import { findFit, measureText } from './measure.ts';
import { joinSpans, safeSpans, sliceSpans } from './spans.ts';

export type Layout = {
  readonly height: number;
  rows(start: number, count: number): Row[];
  /** The first row of a line; `height` for a line past the last. */
  rowOf(lineIndex: number): number;
  /** The line that a row belongs to; the nearest one for a row out of range. */
  lineOf(row: number): number;
};

type Wrapped = {
  readonly gutter: readonly Span[];
  readonly spans: readonly Span[];
  /** Where each row starts and ends in the joined text of `spans`. */
  readonly ranges: readonly (readonly [number, number])[];
};

/** The widest character takes two columns. */
const LEAST_ROOM = 2;
/** A bar in a gutter runs down every row of its line; the rest of the gutter becomes spaces. */
const NOT_A_BAR = /[^│▌]+/g;

/** Wraps lines to a width. Rows are only counted here: they are built and highlighted when asked for. */
export function layOut(lines: readonly Line[], width: number): Layout {
  const columns = Math.max(LEAST_ROOM, Math.floor(width));
  const firstRows: number[] = [];
  const tall = new Map<number, Wrapped>();
  let height = 0;
  for (const [index, source] of lines.entries()) {
    const wrapped = source.clip ? undefined : wrapLine(source, columns);
    if (wrapped && wrapped.ranges.length > 1) tall.set(index, wrapped);
    firstRows.push(height);
    height += wrapped?.ranges.length ?? 1;
  }
  const rowOf = (lineIndex: number): number => firstRows[Math.max(0, lineIndex)] ?? height;
  const lineOf = (row: number): number => findLastAtMost(firstRows, row);

  function rows(start: number, count: number): Row[] {
    const end = Math.min(height, start + count);
    const found: Row[] = [];
    for (let index = lineOf(start); rowOf(index) < end; index++) {
      const source = lines[index];
      const [from, to] = [Math.max(0, start - rowOf(index)), end - rowOf(index)];
      if (!source || start >= end) break;
      if (source.clip) found.push(clipLine(source, columns));
      else for (const row of buildRows(source, tall.get(index) ?? wrapLine(source, columns), from, to)) found.push(row);
    }
    return found;
  }

  return { height, rows, rowOf, lineOf };
}

/** One safe row, cut with an ellipsis where it is too long. */
export function fitRow(spans: readonly Span[], width: number): Row {
  if (width < 1) return [];
  const safe = safeSpans(spans);
  const text = joinSpans(safe);
  if (findFit(text, 0, width) === text.length) return safe;
  const kept = sliceSpans(safe, 0, findFit(text, 0, width - 1));
  return [...kept, { ...kept.at(-1), text: '…' }];
}

/** One safe row of exactly this width. */
export function padRow(spans: readonly Span[], width: number): Row {
  const row = fitRow(spans, width);
  const missing = width - measureText(joinSpans(row));
  return missing > 0 ? [...row, { text: ' '.repeat(missing) }] : row;
}

/** The columns that the spans take once they are made safe. */
export function rowWidth(spans: readonly Span[]): number {
  return measureText(joinSpans(safeSpans(spans)));
}

function wrapLine(source: Line, columns: number): Wrapped {
  const gutter = safeSpans(source.gutter ?? []);
  const spans = safeSpans(source.spans);
  const room = columns - measureText(joinSpans(gutter));
  const atWords = source.language === undefined;
  if (room >= LEAST_ROOM) return { gutter, spans, ranges: findRanges(joinSpans(spans), room, atWords) };
  const all = [...gutter, ...spans];
  return { gutter: [], spans: all, ranges: findRanges(joinSpans(all), columns, atWords) };
}

function findRanges(text: string, room: number, atWords: boolean): [number, number][] {
  const ranges: [number, number][] = [];
  let start = 0;
  do {
    let end = findFit(text, start, room);
    // A cluster wider than the whole row goes a code point at a time.
    if (end === start && start < text.length) end += String.fromCodePoint(text.codePointAt(start) ?? 0).length;
    const space = atWords && end < text.length ? text.slice(start, end + 1).lastIndexOf(' ') : -1;
    const breaksAtSpace = space > 0 && text.slice(start, start + space).trim() !== '';
    ranges.push([start, breaksAtSpace ? start + space : end]);
    start = breaksAtSpace ? start + space + 1 : end;
  } while (start < text.length);
  return ranges;
}

function buildRows({ language }: Line, { gutter, spans, ranges }: Wrapped, from: number, to: number): Row[] {
  const coloured = language === undefined ? spans : highlight(spans, language);
  const hanging = gutter.map((part) => ({
    ...part,
    text: part.text.replace(NOT_A_BAR, (text) => ' '.repeat(measureText(text))),
  }));
  return ranges
    .slice(from, to)
    .map(([start, end]) => [...(start === 0 ? gutter : hanging), ...sliceSpans(coloured, start, end)]);
}

function clipLine({ gutter = [], spans, language }: Line, columns: number): Row {
  return fitRow([...gutter, ...(language === undefined ? spans : highlight(safeSpans(spans), language))], columns);
}

function findLastAtMost(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
