import { expect, test } from 'vitest';
import { parseChecks } from '../../src/trust/profile.ts';
import { rewritesFiles } from '../../src/trust/rewrites.ts';

test('test, lint and typecheck are checks, unless they are placeholders or rewrite files', () => {
  const profile = `commands:\r
  test: go test ./...\r
  lint: eslint --fix .\r
  typecheck: echo "configure typecheck command"\r
  format: gofmt -l .\r
  build: go build\r
`;
  expect(parseChecks(profile)).toEqual([{ name: 'test', command: 'go test ./...' }]);
  expect(parseChecks('')).toEqual([]);
});

test('a checks list chooses commands and limits them to paths', () => {
  const profile = `commands: { test: make test, build: make }
checks:
  - build
  - { name: web, command: cd web && npm test, paths: [web/**] }
  - { name: test, paths: api/** }
`;
  expect(parseChecks(profile)).toEqual([
    { name: 'build', command: 'make' },
    { name: 'web', command: 'cd web && npm test', paths: ['web/**'] },
    { name: 'test', command: 'make test', paths: ['api/**'] },
  ]);
});

test.each([
  ['commands:\n  test: a\n  test: b', 'line 3: Map keys must be unique'],
  ['commands:\n  test: [a]', 'line 2: "commands.test" must be text'],
  ['commands: npm test', 'line 1: "commands" must hold'],
  ['just words', 'line 1: expected "key: value" lines'],
  ['checks:\n  - build', 'line 2: the check "build" has no command'],
  ['checks:\n  - name: a\n    comand: b', 'line 3: a check has name, command and paths, not "comand"'],
  ['checks:\n  - { name: a, command: cargo fmt }', 'line 2: the check "a" rewrites files'],
])('the malformed profile %j is refused with its line and cause', (profile, message) => {
  expect(() => parseChecks(profile)).toThrow(message);
});

test('commands that rewrite files are told from their look-alikes', () => {
  const rewriting = [
    'prettier --write .',
    'npm run format',
    'tsc && npm run lint:fix',
    'rubocop -A',
    'black .',
    'jest -u',
  ];
  const reporting = ['cargo fmt --check', 'eslint --format json', 'eslint --fix-dry-run', 'pytest -k format'];
  expect([...rewriting, ...reporting].filter(rewritesFiles)).toEqual(rewriting);
});
