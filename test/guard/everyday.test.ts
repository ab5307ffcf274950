import { expect, test } from 'vitest';
import { INTERPRETERS } from '../../src/guard/code/judge.ts';
import { DESTRUCTIVE_COMMANDS } from '../../src/guard/commands/judge.ts';
import { namesProgram } from '../../src/guard/commands/pattern.ts';
import { PUBLISH_RULES } from '../../src/guard/commands/publishing.ts';
import { EVERYDAY_PROGRAMS, PACKAGE_MANAGERS, RULED_WORD } from '../../src/guard/everyday.ts';
import { CLIENTS } from '../../src/guard/sql/clients.ts';

const commands = [...DESTRUCTIVE_COMMANDS, ...PUBLISH_RULES].flatMap(({ patterns }) => patterns);
const naming = (patterns: string[], programs: string) =>
  patterns.filter((pattern) => programs.split(' ').some((program) => namesProgram(pattern, program)));

test('no table names a program that skips the tables', () => {
  expect(naming([...commands, ...Object.values(CLIENTS).flat(), ...INTERPRETERS], EVERYDAY_PROGRAMS)).toEqual([]);
});

test('every rule for a package manager has a word that loads the tables', () => {
  const patterns = naming(commands, PACKAGE_MANAGERS);
  expect(patterns.length).toBeGreaterThan(0);
  expect(patterns.filter((pattern) => !RULED_WORD.test(pattern.replace(/^\S+ /, '')))).toEqual([]);
});
