import { expect, test } from 'vitest';
import { arrangeReview } from '../../src/review/arrange-review.ts';
import { listFileRows } from '../../src/review/diff-rows.ts';
import { listEditorArguments } from '../../src/review/open-editor.ts';
import { joinSpans } from '../../src/text/spans.ts';

function rowsOf(lines, newStart = 1) {
  const hunks = [{ oldStart: 7, newStart, lines }];
  return listFileRows({ path: 'a.ts', status: 'changed', added: 1, removed: 0, hunks });
}

function findAbove(before, index, after) {
  const comment = { ...before.rows.filter((row) => row.spot?.quote)[index].spot, id: '1', text: 'why' };
  const rows = arrangeReview([after], [comment]);
  const above = rows[rows.findIndex((row) => row.comment) - 1];
  return above.spot ? `${above.spot.quote.number} ${joinSpans(above.line.spans)}` : 'unplaced';
}

test('a comment follows its line when lines are added above it', () => {
  expect(findAbove(rowsOf(['+total()']), 0, rowsOf(['+first()', '+total()'], 20))).toBe('21 total()');
});

test('a comment on a brace stays with that brace, or with none', () => {
  const before = rowsOf(['+one()', '+}', '+two()', '+}']);
  expect(findAbove(before, 3, before)).toBe('4 }');
  expect(findAbove(before, 1, rowsOf(['+two()', '+}', '+one()', '+}']))).toBe('4 }');
  expect(findAbove(before, 1, rowsOf(['+two()', '+}']))).toBe('unplaced');
});

test('a removed line is named by its old number, and is not taken for an added one', () => {
  const before = rowsOf([' kept()', '-total()']);
  expect(findAbove(before, 1, before)).toBe('8 total()');
  expect(findAbove(before, 1, rowsOf([' kept()', '+total()']))).toBe('unplaced');
});

test.each([
  ['emacsclient -t', ['+7', '/a.ts']],
  ['"/opt/VS Code/bin/code" --wait', ['--goto', '/a.ts:7']],
  ['hx', ['/a.ts:7']],
  ['idea --wait', ['--line', '7', '/a.ts']],
])('%s is told the line in its own way', (editor, expected) => {
  expect(listEditorArguments(editor, '/a.ts', 7)).toEqual(expected);
});
