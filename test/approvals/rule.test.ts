import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { admits, describeRule, offerRules } from '../../src/approvals/rule.ts';
import { analyzeCommand } from '../../src/shell/analyze.ts';
import { createWorld } from '../support/index.ts';

function asked(command: string, folder = '.') {
  const project = createWorld().project('shop', { 'pkg/a.js': '' });
  symlinkSync(project.world.home.root, project.path('out'));
  const cwd = project.path(folder);
  return { command, cwd, root: project.root, shell: analyzeCommand(command, cwd) };
}

test.each([
  ['npm test', true],
  ['npm test -- --watch "a b"', true],
  ['npm testx', false],
  ['npm test && touch x', false],
  ['npm test; touch x', false],
  ['npm test\ntouch x', false],
  ['npm test | sh', false],
  ['npm test & touch x', false],
  ['npm test $(touch x)', false],
  ['npm test `touch x`', false],
  ['npm test <(touch x)', false],
  ['npm test > x', false],
  ['NODE_OPTIONS=--require=x npm test', false],
  ['sudo npm test', false],
  ['./npm test', false],
  ['npm test "', false],
])('the prefix "npm test" admits %j: %s', (command, expected) => {
  expect(admits({ kind: 'prefix', words: ['npm', 'test'] }, asked(command))).toBe(expected);
});

test.each([
  ['cd pkg && git status && git log -3 | head', true],
  ['cat pkg/a.js', true],
  ['cat /etc/passwd', false],
  ['ls ..', false],
  ['cat out/notes', false],
  ['cd .. && git log', false],
  ['cat $SOMEWHERE', false],
  ['git status > status.txt', false],
  ['make', false],
])('read-only commands in the project include %j: %s', (command, expected) => {
  expect(admits({ kind: 'read-only' }, asked(command))).toBe(expected);
});

test('an exact approval holds only in its own folder', () => {
  const rule = { kind: 'exact', command: 'make clean', folder: 'pkg' } as const;
  expect([admits(rule, asked('make clean', 'pkg')), admits(rule, asked('make clean'))]).toEqual([true, false]);
});

test.each([
  ['npm run build -- --fast', 'npm run build …'],
  ['pytest -x', 'pytest …'],
  ['node -e 1', undefined],
  ['git -c core.pager=x log', undefined],
  ['npm run --silent build', undefined],
  ['npm test && make', undefined],
])('for %j the prefix on offer is %j', (command, expected) => {
  const prefix = offerRules(asked(command)).find(({ kind }) => kind === 'prefix');
  expect(prefix && describeRule(prefix)).toBe(expected);
});
