import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diffEdits, diffTexts } from '../../src/edits/diff-edits.ts';
import { parsePatch } from '../../src/edits/parse-patch.ts';
import { wrapPatch, writeScratchFiles } from './scratch-files.ts';

const numberLines = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, n) => `${word} ${n + 1}\n`).join('');

test('a change has three lines of context and the file’s line numbers', () => {
  const before = numberLines(20);
  expect(diffTexts('f', before, before.replace('line 10', 'ten'))).toEqual({
    path: 'f',
    status: 'changed',
    added: 1,
    removed: 1,
    hunks: [
      {
        oldStart: 7,
        newStart: 7,
        lines: [' line 7', ' line 8', ' line 9', '-line 10', '+ten', ' line 11', ' line 12', ' line 13'],
      },
    ],
  });
});

test('each file of a patch gets its status and a path relative to the checkout', () => {
  const root = writeScratchFiles({ old: 'x\n', gone: 'y\n' });
  const patch = wrapPatch(
    '*** Add File: src/new',
    '+n',
    '*** Update File: old',
    '*** Move to: moved',
    '-x',
    '+z',
    '*** Delete File: gone',
  );
  expect(diffEdits(parsePatch(patch, root), root)).toMatchObject([
    { path: 'src/new', status: 'added', added: 1, hunks: [{ lines: ['+n'] }] },
    { path: 'old', movedTo: 'moved', status: 'changed', hunks: [{ lines: ['-x', '+z'] }] },
    { path: 'gone', status: 'deleted', removed: 1, hunks: [{ lines: ['-y'] }] },
  ]);
});

test('an edit whose old text is missing is shown as it was requested', () => {
  const root = writeScratchFiles({ f: 'a\n' });
  const [diff] = diffEdits([{ kind: 'replace', path: join(root, 'f'), oldText: 'b', newText: 'c', all: false }], root);
  expect(diff).toMatchObject({ hunks: [{ lines: ['-b', '+c'] }], note: expect.stringContaining('not found') });
});

test('a notebook edit shows the cell, not the JSON', () => {
  const root = writeScratchFiles({ f: JSON.stringify({ cells: [{ id: 'c1', source: ['a\n', 'b'] }] }) });
  const [diff] = diffEdits(
    [{ kind: 'notebook', path: join(root, 'f'), cellId: 'c1', source: 'a\nc', mode: 'replace' }],
    root,
  );
  expect(diff).toMatchObject({ hunks: [{ lines: [' a', '-b', '+c'] }], note: 'Changes cell c1.' });
});

test.each([
  ['a\r\nb\r\n', 'a\r\nc\r\n', [' a', '-b', '+c'], undefined],
  ['a\r\nb\r\n', 'a\nc\n', [' a', '-b', '+c'], 'Line endings change from CRLF to LF.'],
  ['a\n', 'a\r\n', ['-a', '+a\r'], 'Line endings change from LF to CRLF.'],
  ['a\n', 'a', ['-a', '+a'], 'Removes the final newline.'],
  ['a\n', '\uFEFFa\n', ['-a', '+\uFEFFa'], 'Adds the byte order mark.'],
  ['\0\0\x01', 'a\n', ['+a'], 'Replaces binary content.'],
  [undefined, '\0\0\x01', [], 'Binary content is not shown.'],
  [undefined, 'rm -rf build # \0\n', ['+rm -rf build # \0'], undefined],
  ['a\r\n', 'a\r\n', [], undefined],
])('%j to %j shows %j with the note %j', (before, after, lines, note) => {
  const diff = diffTexts('f', before, after);
  expect([diff.hunks.flatMap((hunk) => hunk.lines), diff.note]).toEqual([lines, note]);
});

test('one call shows 20,000 lines in all, and counts the rest', () => {
  const root = writeScratchFiles();
  const write = (name: string, count: number) =>
    ({ kind: 'write', path: join(root, name), content: numberLines(count) }) as const;
  const [first, second] = diffEdits([write('a', 1_600_000), write('b', 2)], root);
  expect(first?.hunks[0]?.lines).toHaveLength(20_000);
  expect(first).toMatchObject({ added: 1_600_000, note: '1580000 more lines not shown.' });
  expect(second).toMatchObject({ added: 2, hunks: [], note: '2 more lines not shown.' });
});

test('one huge line is cut, and says so', () => {
  expect(diffTexts('f', undefined, 'x'.repeat(20_000_000)).note).toBe('The last line is cut by 16000001 characters.');
});

test('a rewrite too large to search is shown as one replacement', () => {
  const frame = (body: string) => `${numberLines(10, 'head')}${body}end\n`;
  const diff = diffTexts('f', frame(numberLines(50_000, 'old')), frame(numberLines(50_000, 'new')));
  expect(diff).toMatchObject({ added: 50_000, removed: 50_000, hunks: [{ oldStart: 8 }] });
});
