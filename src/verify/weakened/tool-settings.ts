import { basename } from 'node:path/posix';
import { parse } from 'jsonc-parser';
import { subtract } from './source-text.ts';
import type { FileTexts, Weakening } from './weakening.ts';

const WHOLE_FILE =
  /^(?:(?:jest|vitest|playwright|cypress|ava|eslint|oxlint|stylelint)\.(?:config|workspace)\..+|karma\.conf\..+|\.(?:eslint|oxlint|mocha|nyc|c8|stylelint|coverage|pylint)rc(?:\..+)?|\.(?:eslint|stylelint)ignore|biome\.jsonc?|\.?(?:pytest|mypy)\.ini|\.?ruff\.toml|\.flake8|pyrightconfig\.json|\.golangci\..+|\.?clippy\.toml|\.rubocop(?:_todo)?\.yml|\.rspec|(?:phpunit|phpcs|psalm)\.xml(?:\.dist)?|phpstan.*\.neon(?:\.dist)?)$/;
const SECTION =
  /^\[(?:tool[.:])?(?:pytest|ruff|mypy|pyright|coverage|pylint|flake8|testenv|(?:workspace\.)?lints|\[tool\.mypy)/;
const MANIFEST_KEYS = ['jest', 'mocha', 'ava', 'eslintConfig', 'eslintIgnore', 'c8', 'nyc'];
const COMPILER_OPTION = /^(?:strict\w*|no(?:Implicit|Unused|Unchecked|Fallthrough|Check)\w*|checkJs|exactOptional\w+)$/;
const LOOSENS =
  /exclude|ignore|skip|disable|deselect|passWithNoTests|ignore-scripts|script-shell|\boff\b|\bfalse\b|\ballow\b|noCheck|\s-k\s/i;

/** For each file that holds settings of a runner, linter or type checker: the lines that bear on the checks. */
const READERS: readonly [name: RegExp, read: (text: string) => string[]][] = [
  [WHOLE_FILE, readLines],
  [
    /^(?:pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml)$/,
    (text) =>
      readLines(
        text
          .split(/^(?=\[)/m)
          .filter((part) => SECTION.test(part))
          .join('\n'),
      ),
  ],
  [/^package\.json$/, (text) => MANIFEST_KEYS.flatMap((key) => flatten(key, readObject(text)[key]))],
  [/^[tj]sconfig.*\.json$/, readCompilerSettings],
  [/^vite\.config\./, (text) => readLines(/\btest\s*:[\s\S]*/.exec(text)?.[0] ?? '')],
  [
    /^(?:pom\.xml|build\.gradle(?:\.kts)?|\.npmrc)$/,
    (text) =>
      readLines(text).filter((line) => /skipTests|test\.skip|ignoreFailures|testFailureIgnore|script-shell/.test(line)),
  ],
];

export function holdsToolSettings(path: string): boolean {
  return READERS.some(([name]) => name.test(basename(path)));
}

/** Settings can be code, so any change that is not plainly a loosening is left to a person. */
export function findChangedSettings({ path, oldPath, before, after }: FileTexts): Weakening[] {
  const [earlier, present] = [readSettings(oldPath, before), readSettings(path, after)];
  const [added, removed] = [subtract(present, earlier), subtract(earlier, present)];
  if (added.length + removed.length === 0) return [];
  if (present.length === 0) return [{ status: 'fail', path, what: 'settings that the checks use are removed' }];
  const loosening =
    earlier.length > 0 || path.endsWith('ignore')
      ? added.find((line) => LOOSENS.test(line) || path.endsWith('ignore'))
      : undefined;
  if (loosening !== undefined)
    return [{ status: 'fail', path, what: `settings that the checks use are loosened: ${loosening}` }];
  const line = added[0] === undefined ? `without ${removed[0]}` : added[0];
  return [{ status: 'inconclusive', path, what: `settings that the checks use changed: ${line}` }];
}

function readSettings(path: string, text = ''): string[] {
  return READERS.find(([name]) => name.test(basename(path)))?.[1](text) ?? [];
}

function readLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim().replace(/[,;]$/, '').replaceAll("'", '"'))
    .filter((line) => /[\w*]/.test(line) && !/^(?:#|\/\/|\/\*|\* )/.test(line));
}

function readCompilerSettings(text: string): string[] {
  const { compilerOptions, include, exclude, files, extends: base, references } = readObject(text);
  const options = Object.entries(compilerOptions ?? {}).filter(([name]) => COMPILER_OPTION.test(name));
  return [...options, ...Object.entries({ include, exclude, files, extends: base, references })].flatMap(
    ([name, value]) => flatten(name, value),
  );
}

function readObject(text: string): Record<string, unknown> {
  return (parse(text) as Record<string, unknown> | undefined | null) ?? {};
}

function flatten(name: string, value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap((entry) => flatten(name, entry));
  if (typeof value === 'object' && value)
    return Object.entries(value).flatMap(([key, entry]) => flatten(`${name}.${key}`, entry));
  return value === undefined ? [] : [`${name}: ${JSON.stringify(value)}`];
}
