import fc from 'fast-check';
import type { Line, Row } from '../../src/text/line.ts';
import { joinSpans } from '../../src/text/spans.ts';
import { layOut } from '../../src/text/wrap.ts';

export const SEEDED = { seed: 20_270_102, numRuns: 1000 };

const AWKWARD = ['\u001B[8m', '\r', '\n', '\t', ' ', '  ', '\u202E', '\u200D', '\uFE0F', '\uD83D', '\u0301', '\u009B'];
const ORDINARY = ['word', '日本語', '👨‍👩‍👧', '❤️', '🇯🇵', '1️⃣', '👍🏽', 'हिन्दी', '한', '"', '//', '#', '`', '<a>', '/*'];

export const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.constantFrom(...ORDINARY),
    fc.string({ unit: 'binary', maxLength: 2 }),
    fc.string({ unit: 'grapheme', maxLength: 2 }),
  ),
  maxLength: 30,
});

export function allRows(lines: readonly Line[], width: number): Row[] {
  const layout = layOut(lines, width);
  return layout.rows(0, layout.height);
}

export function draw(lines: readonly Line[], width = 80): string[] {
  return allRows(lines, width).map((row) => joinSpans(row).trimEnd());
}

export function textInTone(lines: readonly Line[], tone: string): string[] {
  return allRows(lines, 200)
    .flat()
    .filter((part) => part.tone === tone)
    .map((part) => part.text);
}
