import { expect, test } from 'vitest';
import { composeProfile, listCommands } from '../../src/onboard/compose-profile.ts';
import { detectStacks } from '../../src/onboard/stacks/detect.ts';
import { parseChecks } from '../../src/trust/profile.ts';
import { createWorld } from '../support/index.ts';

const node = (scripts: object, more = {}) => ({ 'package.json': JSON.stringify({ scripts, ...more }) });

test.each<[string, Record<string, string>, string[]]>([
  [
    'npm',
    node({ test: 'jest', lint: 'eslint .', build: 'tsc', format: 'prettier -w .' }),
    ['npm test', 'npm run lint'],
  ],
  ['pnpm', { ...node({ 'type-check': 'tsc' }), 'pnpm-lock.yaml': '' }, ['pnpm run type-check']],
  ['yarn', node({ test: 'jest' }, { packageManager: 'yarn@4.0.0' }), ['yarn test']],
  ['bun', { ...node({ test: 'vitest' }), 'bun.lock': '' }, ['bun run test']],
  [
    'TypeScript',
    { ...node({}, { devDependencies: { typescript: '5' } }), 'tsconfig.json': '{}' },
    ['npx --no-install tsc --noEmit'],
  ],
  ["npm's placeholder", node({ test: 'echo "Error: no test specified" && exit 1' }), []],
  ['scripts that fix or watch', node({ test: 'jest --watch', lint: 'npm run js', js: 'eslint --fix' }), []],
  ['a broken package.json', { 'package.json': '[nul' }, []],
  [
    'uv',
    { 'pyproject.toml': '[tool.ruff]\n[tool.pytest]', 'uv.lock': '' },
    ['uv run python -m pytest', 'uv run python -m ruff check --no-fix .'],
  ],
  ['Django', { 'requirements.txt': 'django\nmypy', 'manage.py': '' }, ['python3 manage.py test', 'python3 -m mypy .']],
  ['undeclared pytest', { 'setup.py': '', 'tests/test_a.py': 'def test_a():\n  pass' }, ['python3 -m pytest']],
  [
    'unittest',
    { 'setup.py': '', 'tests/test_a.py': 'class A(TestCase):\n  def test_a(self): pass' },
    ['python3 -m unittest discover -s tests'],
  ],
  [
    'parts in folders',
    { 'api/go.mod': '', 'web/package.json': '{"scripts":{"test":"jest"}}', 'examples/go.mod': '', 'a;b/go.mod': '' },
    ['cd api && go test ./...', 'cd api && go vet ./...', 'cd web && npm test'],
  ],
  ['Go', { 'go.mod': '' }, ['go test ./...', 'go vet ./...']],
  ['Rust', { 'Cargo.toml': '[workspace]' }, ['cargo test --workspace', 'cargo clippy --workspace']],
  [
    'PHP',
    { 'composer.json': '{"require-dev":{"pestphp/pest":"3","laravel/pint":"1"}}' },
    ['vendor/bin/pest', 'vendor/bin/pint --test'],
  ],
  ['Ruby', { Gemfile: 'gem "rspec-rails"\ngem "rubocop"' }, ['bundle exec rspec', 'bundle exec rubocop']],
  ['Maven', { 'pom.xml': '', mvnw: '' }, ['./mvnw -B test']],
  ['Gradle', { 'build.gradle.kts': '' }, ['gradle test']],
  ['Make', { Makefile: 'check:\n\t./t\nlint: tidy\n\tvet\ntidy:\n\t@gofmt -w .\n' }, ['make check']],
  ['two stacks', { 'pom.xml': '', ...node({ test: 'jest' }), Makefile: 'test:\n' }, ['mvn -B test', 'npm test']],
])('the checks are detected for %s', (_name, files, commands) => {
  const world = createWorld();
  world.write(files);
  const stacks = detectStacks(world.root);
  expect(parseChecks(composeProfile(stacks, listCommands(stacks))).map(({ command }) => command)).toEqual(commands);
});
