import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { makeVisible, PLAIN, visibleText } from '../../src/text/visible.ts';
import { anyText, SEEDED } from './drawing.ts';

test.each([
  ['an escape sequence', 'a\u001B[8mb', 'a\\e[8mb'],
  ['line breaks and tabs', 'a\r\n\tb\u2028', 'a\\r\\n\\tb\\u{2028}'],
  ['other controls', '\0\u0007\u007F\u009B', '\\x00\\x07\\x7f\\x9b'],
  ['a change of direction', 'a\u202Eb', 'a\\u{202e}b'],
  ['a joiner between letters', 'a\u200Db', 'a\\u{200d}b'],
  ['an odd space', 'rm\u00A0x\u3164\u2800', 'rm\\xa0x\\u{3164}\\u{2800}'],
  ['a lone surrogate', 'a\uD83D', 'a\\u{d83d}'],
  ['a message in tags behind a flag', '🏴\u{E0067}\u{E006F}\u{E007F}', '🏴\\u{e0067}\\u{e006f}\\u{e007f}'],
  ['a message in selectors behind an emoji', '❤️\uFE01\u{E0100}', '❤️\\u{fe01}\\u{e0100}'],
  ['an accent with no letter', '\u0301a', '\\u{301}a'],
  ['the top of a pile of accents', `a${'\u0301'.repeat(5)}`, `a${'\u0301'.repeat(4)}\\u{301}`],
])('%s is spelled out', (_, text, spelled) => {
  expect(makeVisible(text)).toBe(spelled);
});

test.each(['café e\u0301', '日本語 한국어', 'हिन्दी مرحبا', '👨‍👩‍👧 👩🏽‍💻 🏳️‍🌈 ❤️ 1️⃣ 🇯🇵', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'])('%s stays as it is', (text) => {
  expect(makeVisible(text)).toBe(text);
});

test('output keeps its line breaks, but a lone carriage return cannot overwrite a line', () => {
  expect(visibleText('a\r\n\tb\rc\n')).toBe('a\n\tb\\rc\n');
});

test('no text keeps a control character, and spelling out twice changes nothing more', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const visible = makeVisible(text);
      expect(visible).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
      expect(makeVisible(visible)).toBe(visible);
    }),
    SEEDED,
  );
});

test('every character that skips measuring is one column wide', () => {
  const plain = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter((one) =>
    PLAIN.test(one),
  );
  expect(new Set(plain.map((one) => stringWidth(one)))).toEqual(new Set([1]));
});
