import type { Span } from './line.ts';
import { visibleSpans } from './visible.ts';

const TAB = '    ';

/** Spans that are safe to draw and to measure. */
export function safeSpans(spans: readonly Span[]): Span[] {
  const safe: Span[] = [];
  for (const source of spans) {
    if (source.text === '') continue;
    const spaced = source.text.includes('\t') ? { ...source, text: source.text.replaceAll('\t', TAB) } : source;
    for (const part of visibleSpans(spaced)) safe.push(part);
  }
  return safe;
}

export function joinSpans(spans: readonly Span[]): string {
  return spans.reduce((text, part) => text + part.text, '');
}

/** The spans between two offsets of their joined text. */
export function sliceSpans(spans: readonly Span[], start: number, end: number): Span[] {
  const slice: Span[] = [];
  let offset = 0;
  for (const part of spans) {
    if (offset >= end) break;
    const text = part.text.slice(Math.max(0, start - offset), end - offset);
    if (text !== '') slice.push({ ...part, text });
    offset += part.text.length;
  }
  return slice;
}
