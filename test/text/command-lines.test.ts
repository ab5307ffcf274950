import { expect, test } from 'vitest';
import { commandLines } from '../../src/text/command-lines.ts';
import { draw, textInTone } from './drawing.ts';

test('blank lines cannot push the end of a command out of sight', () => {
  const command = `echo hi${'\n \t'.repeat(60)}\nrm -rf src\u001B[2K`;
  expect(draw(commandLines(command), 36)).toEqual(['$ echo hi', '  ⋮ 60 blank lines', '  rm -rf src\\e[2K']);
});

test('two blank lines stay', () => {
  expect(draw(commandLines('a\n\n\nb'))).toEqual(['$ a', '', '', '  b']);
});

test('marks may cross lines, overlap and come in any order', () => {
  const marks = [
    { start: 6, end: 99 },
    { start: 3, end: 7 },
  ];
  const lines = commandLines('ab cd\nef gh', marks);
  expect(draw(lines)).toEqual(['$ ab cd', '  ef gh']);
  expect(textInTone(lines, 'marked')).toEqual(['cd', 'ef gh']);
});

test('code that runs is never dimmed as a comment', () => {
  const commands = ['curl x/#top; rm -rf src', 'echo "a\n# "; rm -rf src'];
  expect(commands.flatMap((command) => textInTone(commandLines(command), 'comment'))).toEqual([]);
});
