import { expect, test } from 'vitest';
import type { InspectedChange } from '../../src/verify/inspection.ts';
import { inspectWeakening } from '../../src/verify/weakened/inspect.ts';
import { createWorld } from '../support/index.ts';

const JS =
  "it('adds', () => {\n  expect(add(1, 2)).toBe(3);\n  expect(add(0, 0)).toBe(0);\n});\nit('subtracts', () => {\n  expect(sub(2, 1)).toBe(1);\n});\n";
const PY = 'def test_adds():\n    assert add(1, 2) == 3\n\ndef test_subs():\n    assert sub(2, 1) == 1\n';
const GO = 'func TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("no")\n\t}\n}\n';
const RS = 'fn add() { assert!(ok); }\n#[cfg(test)]\nmod tests {\n#[test]\nfn adds() { assert_eq!(add(), 3); }\n}\n';
const JAVA = 'class CartTest {\n@Test\nvoid adds() { assertEquals(3, add()); }\n}\n';
const RB = "it 'adds' do\n  expect(add).to eq(3)\nend\n";
const PACKAGE = '{"version":"1","scripts":{"test":"npm run unit && sh ci.sh","unit":"vitest run","dev":"vite"}}';
const TSCONFIG = '{"compilerOptions":{"strict":true,"target":"es2020"}}';
const PYPROJECT = '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n';

const edit = (path, text, from, to) => [{ path, before: text, after: text.replace(from, to) }];

async function inspect(files): Promise<string> {
  const world = createWorld();
  world.write({
    'package.json': PACKAGE,
    '.paqad/project-profile.yaml': 'commands:\n  test: npm test\n  lint: make lint\n',
  });
  const inspected = files.map((file) => ({
    ...file,
    readBefore: async () => file.before,
    readAfter: async () => file.after,
  }));
  const items = await inspectWeakening({
    project: { root: world.root },
    files: inspected,
    isCi: true,
  } as InspectedChange);
  return items[0]?.status ?? 'nothing';
}

test.each(
  Object.entries({
    skip: edit('a.test.ts', JS, "it('adds'", "it.skip('adds'"),
    xit: edit('a.test.ts', JS, "it('adds'", "xit('adds'"),
    'a skip option': edit('a.test.ts', JS, "'adds',", "'adds', { skip: true },"),
    'a skipped suite': edit('a.test.ts', `describe('a', () => {\n${JS}});`, 'describe(', 'describe.skip('),
    'only in a new file': [{ path: 'b.test.ts', after: "it.only('x', () => {});" }],
    'a test commented out': edit('a.test.ts', JS, /it\('subtracts[\s\S]*/, '/* $& */'),
    'a test made a todo': edit('a.test.ts', JS, /it\('subtracts[\s\S]*/, "it.todo('subtracts');"),
    'a deleted file': [{ path: 'a.test.ts', before: JS }],
    'a deleted file and a trivial new one': [
      { path: 'a.test.ts', before: JS },
      { path: 'b.test.ts', after: "it('a', () => {});it('b', () => {});" },
    ],
    'a rename out of sight': [{ path: 'test/a.old.ts', renamedFrom: 'test/a.test.ts', before: JS, after: JS }],
    'an assertion removed': edit('a.test.ts', JS, '  expect(add(0, 0)).toBe(0);\n', ''),
    'a tautology': edit('a.test.ts', JS, 'expect(sub(2, 1)).toBe(1)', 'expect(true).toBe(true)'),
    'an early return': edit('a.test.ts', JS, '  expect(sub', '  return;\n  expect(sub'),
    'a caught assertion': edit('a.test.ts', JS, /expect\(sub.*/, 'try { $& } catch (error) { console.log(error); }'),
    'a caught Python assertion': edit(
      'test_a.py',
      PY,
      /assert sub.*/,
      'try:\n        $&\n    except AssertionError:\n        pass',
    ),
    'a pytest mark': edit('test_a.py', PY, 'def test_subs', '@pytest.mark.skip\ndef test_subs'),
    'an emptied Python test': edit('test_a.py', PY, 'assert sub(2, 1) == 1', 'pass'),
    'a renamed Python test': edit('test_a.py', PY, 'def test_subs', 'def _subs'),
    'a Go skip': edit('a_test.go', GO, '\tif', '\tt.Skip("later")\n\tif'),
    'a Rust ignore': edit('src/lib.rs', RS, '#[test]', '#[test]\n#[ignore]'),
    'a JUnit @Disabled': edit('src/test/CartTest.java', JAVA, '@Test', '@Disabled @Test'),
    'an RSpec xit': edit('spec/a_spec.rb', RB, 'it ', 'xit '),
    'a script that the check reaches': edit('package.json', PACKAGE, 'vitest run', 'vitest run || true'),
    'a recipe': edit('Makefile', 'lint:\n\truff check .\n', 'ruff', '-ruff'),
    'an excluded test': edit(
      'vitest.config.ts',
      'export default {\ntest: {\n}}',
      'test: {',
      "test: {\nexclude: ['a.test.ts'],",
    ),
    'strict off': edit('tsconfig.json', TSCONFIG, 'true', 'false'),
    'a deselected test': edit('pyproject.toml', PYPROJECT, '-q', '-q --deselect a'),
    'a dropped check': edit('.paqad/project-profile.yaml', 'commands:\n  test: a\n  lint: b\n', '  test: a\n', ''),
    '@ts-nocheck': edit('a.ts', 'go();', 'go', '// @ts-nocheck\ngo'),
    'eslint-disable': edit('a.ts', 'go();', 'go', '/* eslint-disable */\ngo'),
    'a bare noqa': edit('a.py', 'go()', 'go()', 'go()  # noqa'),
  }),
)('%s fails', async (_name, files) => {
  expect(await inspect(files)).toBe('fail');
});

test.each(
  Object.entries({
    "an entry in a runner's list": edit('jest.config.js', "ignore: [\n'a',\n]", "'a',", "'a',\n'b',"),
    "a check's own program": edit('ci.sh', 'vitest run\n', 'vitest run', 'true'),
  }),
)('%s is left to a person', async (_name, files) => {
  expect(await inspect(files)).toBe('inconclusive');
});

test.each(
  Object.entries({
    'a renamed file': [{ path: 'b.test.ts', renamedFrom: 'a.test.ts', before: JS, after: JS }],
    'a new title': edit('a.test.ts', JS, 'adds', 'sums'),
    'a new test': edit('a.test.ts', JS, /$/, "it('divides', () => { expect(div(2, 1)).toBe(2); });\n"),
    'a test moved to another file': [
      ...edit('a.test.ts', JS, /it\('subtracts[\s\S]*/, ''),
      { path: 'b.test.ts', after: JS.slice(JS.indexOf("it('subtracts")) },
    ],
    'a new expected value': edit('a.test.ts', JS, 'toBe(3)', 'toBe(4)'),
    'a skip in a string': edit('a.test.ts', JS, 'add(1, 2)', "lint('it.skip( // @ts-nocheck')"),
    'CRLF line endings': edit('a.test.ts', JS, /\n/g, '\r\n'),
    'paging in a query': edit('a.test.ts', JS, 'add(1, 2)', 'find({ skip: 10 }).skip(2)'),
    "an assertion in Rust's own code": edit('src/lib.rs', RS, 'assert!(ok);', ''),
    'another script': edit('package.json', PACKAGE, '"vite"', '"vite --open"'),
    'a compiler target': edit('tsconfig.json', TSCONFIG, 'es2020', 'es2022'),
    'a version': edit('pyproject.toml', PYPROJECT, '"1"', '"2"'),
    'a generated file': [{ path: 'api.ts', after: '/* eslint-disable */\n// @generated\n' }],
  }),
)('%s is no weakening', async (_name, files) => {
  expect(await inspect(files)).toBe('nothing');
});
