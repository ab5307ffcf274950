import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import quickStringWidth from '../../src/text/quick-string-width.ts';

test('every character is as wide as string-width says', () => {
  const texts = Array.from({ length: 0x3100 }, (_, code) => `a${String.fromCodePoint(code).repeat(2)}`);
  expect(texts.filter((text) => quickStringWidth(text) !== stringWidth(text))).toEqual([]);
});

test('styled, joined and wide text is as wide as string-width says', () => {
  const pieces = ['a', '─', '◼', '✓', '\x1b[1m', '\x1b[38;5;32m', '\x1b[', 'm', '\ufe0f', '\u0301', '漢', '👍', '\n'];
  const texts = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, (text) => quickStringWidth(text) === stringWidth(text)),
    { seed: 1, numRuns: 2000 },
  );
});
