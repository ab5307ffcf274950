import { expect, test } from 'vitest';
import type { FileDiff } from '../../src/edits/file-diff.ts';
import { diffLines } from '../../src/text/diff-lines.ts';
import { draw, textInTone } from './drawing.ts';

function change(lines: string[], more: Partial<FileDiff> = {}): FileDiff {
  return {
    path: 'a.ts',
    status: 'changed',
    added: 1,
    removed: 1,
    hunks: [{ oldStart: 9, newStart: 9, lines }],
    ...more,
  };
}

test('lines are numbered as in the new file, and a wrapped change keeps its bar', () => {
  const lines = diffLines([change([' const a = 1;', '-let b;', '+const b = a + a + a + a;'])]);
  expect(draw(lines, 20)).toEqual([
    'a.ts +1 −1',
    ' 9   const a = 1;',
    '   −▌let b;',
    '10 +▌const b = a + a',
    '    ▌ + a + a;',
  ]);
  expect(textInTone(lines, 'keyword')).toEqual(['const', 'const']);
  expect(textInTone(lines, 'bad')).toContain('let b;');
});

test('a heading says what happens to the file, and a note follows it', () => {
  const empty = { added: 0, removed: 0, hunks: [] };
  const files = [
    change([], { ...empty, status: 'deleted', note: 'Binary file' }),
    change([], { ...empty, movedTo: 'b.ts' }),
  ];
  expect(draw(diffLines(files))).toEqual([
    '2 files, 1 to delete',
    'a.ts deleted',
    'Binary file',
    '',
    'a.ts moved to b.ts',
  ]);
});

test('a gap between hunks is marked', () => {
  const hunks = [1, 20].map((start) => ({ oldStart: start, newStart: start, lines: ['+x'] }));
  expect(draw(diffLines([change([], { hunks })])).slice(1)).toEqual([' 1 +▌x', ' ⋮', '20 +▌x']);
});

test('a file that is CRLF throughout says so once', () => {
  expect(draw(diffLines([change(['-a\r', '+b\r'])]))).toEqual(['a.ts +1 −1 CRLF', '  −▌a', '9 +▌b']);
});

test('a change of line endings is spelled out', () => {
  expect(draw(diffLines([change(['-a\r', '+a'])]))).toEqual(['a.ts +1 −1', '  −▌a\\r', '9 +▌a']);
});
