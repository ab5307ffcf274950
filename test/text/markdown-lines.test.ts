import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markdownLines } from '../../src/text/markdown-lines.ts';
import { draw, SEEDED, textInTone } from './drawing.ts';

test('lists nest, count and hang', () => {
  const source = '## Steps\n\n3. one two three four\n   - [x] done\n   - [ ] open\n4. five\n\n> six seven eight nine';
  expect(draw(markdownLines(source), 16)).toEqual([
    '## Steps',
    '3. one two three',
    '   four',
    '   [x] done',
    '   [ ] open',
    '4. five',
    '',
    '│ six seven',
    '│ eight nine',
  ]);
});

test('inline markup becomes tones, and a link shows its target', () => {
  const lines = markdownLines('**a** *b* `c<d` [e](https://example.com "f")\n\n```ts\nconst g;\n```');
  expect(draw(lines)).toEqual(['a b c<d e (https://example.com "f")', '', '╭ ts', '│ const g;']);
  expect(['strong', 'emphasis', 'code', 'keyword'].flatMap((tone) => textInTone(lines, tone))).toEqual([
    'a',
    'b',
    'c<d',
    'const',
  ]);
});

test('a table is aligned where it fits, and a list of rows where it does not', () => {
  const source = '| File | Why |\n|---|---|\n| cart.ts | totals |';
  expect(draw(markdownLines(source, 16))).toEqual(['File    │ Why', 'cart.ts │ totals']);
  expect(draw(markdownLines(source, 15))).toEqual(['  File │ Why', '• cart.ts │ totals']);
});

test.each([
  ['a comment', 'a\n\n<!-- hidden -->'],
  ['a link definition', '[a]: hidden'],
  ['a second definition of a link', '[a]: b\n[a]: hidden'],
  ['a surplus table cell', '| a |\n|---|\n| b | hidden |'],
  ['the words after a fence', '```js hidden\na\n```'],
  ['an image', '![a](hidden)'],
  ['text nested too deeply to parse', `${'> '.repeat(5000)}hidden`],
  ['the end of a very long text', `${'word '.repeat(20_000)}hidden`],
])('%s is shown', (_, source) => {
  expect(draw(markdownLines(source)).join('')).toContain('hidden');
});

test('a BOM and CRLF change nothing', () => {
  expect(markdownLines('\uFEFF# a\r\n\r\n- b\r\n')).toEqual(markdownLines('# a\n\n- b\n'));
});

test('no mix of markup hides a word', () => {
  const markup = [
    '\n',
    '\n\n',
    '# ',
    '- ',
    '1. ',
    '> ',
    '```',
    '`',
    '*',
    '**',
    '[',
    ']',
    '](',
    ')',
    ']: ',
    '|',
    '|-|\n',
    '<!--',
    '-->',
    '    ',
    '[ ] ',
    '~~',
    '\\',
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...markup, 'Q', 'Q', 'Q'), size: 'medium' }), (source) => {
      const shown = draw(markdownLines(source)).join('');
      expect(shown.split('Q').length).toBeGreaterThanOrEqual(source.split('Q').length);
    }),
    SEEDED,
  );
});
