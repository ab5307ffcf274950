import { expect, test } from 'vitest';
import { createScratch, readPairs } from '../scratch.ts';

const { folder, analyze, changes } = createScratch();

test.each(readPairs`
  fd -x rm → . any
  fd -Hx rm → . any
  fd -e log -e .tmp -X rm → . *.log *.tmp
  fd '^\.DS_Store$' src -x rm → ./src .DS_Store
  fd cache -x rm → . *cache*
  fd '\.(pyc|pyo)$' -x rm → . *.pyc *.pyo
  fd -g '*.log' -x rm → . *.log
  fd '[a-z]+' -x rm → . any
  fd -p cache -x rm → . any
  find . -regex '.*\.\(pyc\|pyo\)' -delete → . *.pyc *.pyo
  find . -regex '.*build.*' -delete → . any
  find . ! -regex '.*\.ts' -delete → . any
  rimraf 'src/**/*.ts' → ./src *.ts
  rimraf 'build/**' → ./build any
  npx shx rm 'build/*.js' → ./build *.js
`)('%s deletes a selection: %s', (command, expected) => {
  const [selection] = analyze(command).effects.flatMap(
    (effect) => (effect.kind === 'unknown' && effect.target?.selection) || [],
  );
  const roots = selection?.roots.map((root) => root.replace(folder.root, '.'));
  expect([...(roots ?? []), ...(selection?.names ?? ['any'])].join(' ')).toBe(expected);
});

test('shx changes local files, and what heroku runs is remote', () => {
  expect(changes('npx shx rm -rf build')).toBe('delete-all build');
  expect(changes('heroku run -a shop rm -rf build')).toBe('');
  expect(analyze('heroku run -a shop "rm -rf build"').invocations[1]).toMatchObject({ program: 'rm', remote: true });
});

test('a redirect with no command writes the content of /dev/null', () => {
  expect(analyze('bash -c "> a.txt"').effects).toMatchObject([{ mode: 'replace', source: '/dev/null' }]);
  expect(analyze('echo ">" > a.txt').effects).toMatchObject([{ mode: 'replace', source: undefined }]);
});

test.each([
  [':(){ :|:& };:', true],
  ['function f { f & f; }; f', true],
  ['walk() { for d in "$1"/*/; do walk "$d" & done; }', false],
  ['retry() { curl localhost || retry; }; retry | cat', false],
])('whether %s forks itself without end is %s', (command, expected) => {
  expect(analyze(command).effects.some((effect) => effect.kind === 'unknown' && effect.forksItself)).toBe(expected);
});
