import { expect, test } from 'vitest';
import { parseOptions } from '../../src/shell/options.ts';

test('options are read in any order and from clusters', () => {
  const { has, value, operands } = parseOptions(['a', '-rfo', 'out', 'b', '-n5'], { valued: '-o -n' });
  expect([has('-r'), has('-f --force'), has('-x'), value('-o'), value('-n')]).toEqual([true, true, false, 'out', '5']);
  expect(operands).toEqual(['a', 'b']);
});

test('a long option may be abbreviated, and takes its value either way', () => {
  const { values, operands } = parseOptions(['--out', 'a', '--output=b', 'c'], { valued: '--output' });
  expect([values('--output'), operands]).toEqual([['a', 'b'], ['c']]);
});

test('a listed flag is not taken for the abbreviation of a longer one', () => {
  const { has } = parseOptions(['--force'], { flags: '--force' });
  expect([has('--force'), has('--force-with-lease')]).toEqual([true, false]);
});

test('everything after two dashes is an operand', () => {
  const { has, operands, afterDashes } = parseOptions(['-', '--', '-r']);
  expect([has('-r'), operands, afterDashes]).toEqual([false, ['-', '-r'], ['-r']]);
});

test('an optional value counts only when attached', () => {
  const { values, operands } = parseOptions(['-i.bak', '-i', 'a'], { attached: '-i' });
  expect([values('-i'), operands]).toEqual([['.bak'], ['a']]);
});

test('a wrapper leaves the options of its command alone', () => {
  const { has, operands } = parseOptions(['-n', 'rm', '-r'], { stopAtOperand: true });
  expect([has('-r'), operands]).toEqual([false, ['rm', '-r']]);
});
