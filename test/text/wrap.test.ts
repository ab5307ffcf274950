import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { BLANK_LINE, line, span } from '../../src/text/line.ts';
import { joinSpans } from '../../src/text/spans.ts';
import { makeVisible } from '../../src/text/visible.ts';
import { fitRow, layOut, padRow, rowWidth } from '../../src/text/wrap.ts';
import { allRows, anyText, draw, SEEDED, textInTone } from './drawing.ts';

const anySpans = fc.array(
  anyText.map((text) => span(text)),
  { maxLength: 3 },
);
const anyLanguage = fc.constantFrom(undefined, 'a.tsx', 'shell', 'html', 'python', 'css', 'yaml', 'unknown');
const anyWidth = fc.integer({ min: 2, max: 60 });
const anyLine = fc.record({ spans: anySpans, gutter: anySpans, language: anyLanguage, clip: fc.boolean() });

test('prose breaks between words, and inside a word only when it fills a row', () => {
  expect(draw([line('one two three abcdefghijkl')], 8)).toEqual(['one two', 'three', 'abcdefgh', 'ijkl']);
});

test('code breaks anywhere, under a gutter whose bar continues', () => {
  const code = { gutter: [span('7 │ ')], spans: [span('one two three')], language: 'a.ts' };
  expect(draw([code], 10)).toEqual(['7 │ one tw', '  │ o thre', '  │ e']);
});

test('wide characters count twice, and an emoji is not taken apart', () => {
  expect(draw([line('日本語👨‍👩‍👧a')], 5)).toEqual(['日本', '語👨‍👩‍👧a']);
});

test('what is spelled out has its own tone, and tabs become spaces', () => {
  expect(allRows([line(span('\ta\u001B\rb', 'bad'))], 20)).toEqual([
    [span('    a', 'bad'), span('\\e\\r', 'escape'), span('b', 'bad')],
  ]);
});

test('a clipped line takes one row and says that it was cut', () => {
  expect(draw([{ ...line('one two three'), clip: true }], 6)).toEqual(['one t…']);
});

test('rows and lines find each other, also out of range', () => {
  const layout = layOut([line('aa bb cc'), BLANK_LINE, line('dd')], 2);
  expect([0, 1, 2, 3].map((index) => layout.rowOf(index))).toEqual([0, 3, 4, 5]);
  expect([-1, 2, 3, 4, 9].map((row) => layout.lineOf(row))).toEqual([0, 0, 1, 2, 2]);
  expect(layout.rows(2, 9).map(joinSpans)).toEqual(['cc', '', 'dd']);
  expect(layOut([], 10).rows(0, 5)).toEqual([]);
});

test('code is highlighted by its file name, around the tones that it has', () => {
  const code = [
    { spans: [span('const a = 1, b = "x"; '), span('return', 'marked'), span(' // c')], language: 'x/a.mjs' },
  ];
  expect(['keyword', 'constant', 'string', 'marked', 'comment'].map((tone) => textInTone(code, tone))).toEqual([
    ['const'],
    ['1'],
    ['"x"'],
    ['return'],
    ['// c'],
  ]);
});

test('the end of a line of a million characters can be reached', () => {
  const layout = layOut([{ spans: [span(`${'x'.repeat(1_000_000)}end`)], language: 'js' }], 40);
  expect(layout.rows(layout.height - 1, 5).map(joinSpans)).toEqual(['end']);
});

test('no row is wider than the width or holds a control character', () => {
  fc.assert(
    fc.property(anyLine, anyWidth, (source, width) => {
      for (const text of allRows([source], width).map(joinSpans)) {
        expect(stringWidth(text)).toBeLessThanOrEqual(width);
        expect(text).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u);
      }
    }),
    SEEDED,
  );
});

test('wrapping loses nothing but the spaces at which prose breaks', () => {
  fc.assert(
    fc.property(anySpans, anyLanguage, anyWidth, (spans, language, width) => {
      const comparable = (text: string) => (language ? text : text.replaceAll(' ', ''));
      const source = spans.map(({ text }) => makeVisible(text.replaceAll('\t', '    '))).join('');
      expect(comparable(joinSpans(allRows([{ spans, language }], width).flat()))).toBe(comparable(source));
    }),
    SEEDED,
  );
});

test('any window shows the same rows as the whole', () => {
  fc.assert(
    fc.property(fc.array(anyLine, { maxLength: 4 }), anyWidth, fc.nat(20), fc.nat(9), (lines, width, start, count) => {
      expect(layOut(lines, width).rows(start, count)).toEqual(allRows(lines, width).slice(start, start + count));
    }),
    { ...SEEDED, numRuns: 200 },
  );
});

test('a fitted row is never too wide, and a padded row is exactly as wide as asked', () => {
  fc.assert(
    fc.property(anySpans, fc.nat(60), (spans, width) => {
      expect(stringWidth(joinSpans(fitRow(spans, width)))).toBeLessThanOrEqual(Math.min(width, rowWidth(spans)));
      expect(stringWidth(joinSpans(padRow(spans, width)))).toBe(width);
    }),
    SEEDED,
  );
});
