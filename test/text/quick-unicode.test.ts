import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import quickStringWidth, { quickSegmenter } from '../../src/text/quick-unicode.ts';

const segmenter = new Intl.Segmenter();

function isReadAlike(text: string) {
  const [quick, full] = [quickSegmenter, segmenter].map((each) =>
    JSON.stringify(Array.from(each.segment(text), ({ segment, index }) => [segment, index])),
  );
  return quick === full && quickStringWidth(text) === stringWidth(text);
}

test('every character is measured and split as the full rules say', () => {
  const texts = Array.from({ length: 0x3100 }, (_, code) => `a${String.fromCodePoint(code).repeat(2)}`);
  expect(texts.filter((text) => !isReadAlike(text))).toEqual([]);
});

test('styled, joined and wide text is measured and split as the full rules say', () => {
  const pieces = ['a', '─', '◼', '\x1b[1m', '\x1b[38;5;32m', '\x1b[', 'm', '\ufe0f', '\u0301', '漢', '👍', '\r', '\n'];
  const texts = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  expect(fc.sample(texts, { seed: 1, numRuns: 2000 }).filter((text) => !isReadAlike(text))).toEqual([]);
});
