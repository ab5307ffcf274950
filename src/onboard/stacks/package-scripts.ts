import { parse } from 'jsonc-parser';
import { expandScript, rewritesFiles } from '../../trust/rewrites.ts';
import type { ProjectFiles, Stack } from './stack.ts';

type Manifest = Readonly<Record<string, unknown>>;

const LOCKFILES = { pnpm: ['pnpm-lock.yaml'], yarn: ['yarn.lock'], bun: ['bun.lock', 'bun.lockb'] };
const NODE_FRAMEWORKS = { react: 'react', next: 'next', vue: 'vue', svelte: 'svelte', angular: '@angular/core' };
const NEVER_A_CHECK = /no test specified|\s--watch(?:All)?(?:\s|$)|\bvitest (?:watch|dev)\b/;

export function detectNode({ has, read }: ProjectFiles): Stack | undefined {
  if (!has('package.json')) return undefined;
  const manifest = toManifest(parse(read('package.json')));
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1];
  const tool = declared ?? Object.entries(LOCKFILES).find(([, names]) => has(...names))?.[0] ?? 'npm';
  const packages = { ...toManifest(manifest.dependencies), ...toManifest(manifest.devDependencies) };
  const run = (...names: string[]): string | undefined => {
    const name = findScript(manifest, names);
    // `bun test` is Bun's own runner, not the script.
    return name && (name === 'test' && tool !== 'bun' ? `${tool} test` : `${tool} run ${name}`);
  };
  const exec = { npm: 'npx --no-install', pnpm: 'pnpm exec', bun: 'bun run' }[tool] ?? 'yarn';
  return {
    ecosystem: 'node',
    tool,
    frameworks: Object.entries(NODE_FRAMEWORKS).flatMap(([name, dependency]) => (dependency in packages ? name : [])),
    commands: {
      test: run('test', 'test:ci', 'test:unit'),
      lint: run('lint', 'lint:check'),
      typecheck:
        run('typecheck', 'type-check', 'check-types', 'check:types') ??
        // With references, a plain `tsc` checks nothing and passes.
        ('typescript' in packages &&
          has('tsconfig.json') &&
          !read('tsconfig.json').includes('"references"') &&
          `${exec} tsc --noEmit`),
      build: run('build'),
    },
  };
}

export function detectPhp({ has, read }: ProjectFiles): Stack | undefined {
  if (!has('composer.json')) return undefined;
  const manifest = toManifest(parse(read('composer.json')));
  const packages = { ...toManifest(manifest.require), ...toManifest(manifest['require-dev']) };
  const run = (name: string): string | undefined => findScript(manifest, [name]) && `composer run-script ${name}`;
  const vendored = (dependency: string, command: string): string | undefined =>
    dependency in packages ? `vendor/bin/${command}` : undefined;
  return {
    ecosystem: 'php',
    tool: 'composer',
    frameworks: 'laravel/framework' in packages ? ['laravel'] : [],
    commands: {
      test: run('test') ?? vendored('pestphp/pest', 'pest') ?? vendored('phpunit/phpunit', 'phpunit'),
      lint: run('lint') ?? vendored('laravel/pint', 'pint --test'),
      typecheck: has('phpstan.neon', 'phpstan.neon.dist', 'phpstan.dist.neon') && 'vendor/bin/phpstan analyse',
    },
  };
}

/** The first of these scripts that ends by itself and changes no file. */
function findScript(manifest: Manifest, names: readonly string[]): string | undefined {
  const scripts = toManifest(manifest.scripts);
  return names.find((name) => {
    const body = expandScript(scripts, name);
    return Boolean(scripts[name]) && !NEVER_A_CHECK.test(body) && !rewritesFiles(body);
  });
}

function toManifest(value: unknown): Manifest {
  return typeof value === 'object' && value !== null ? (value as Manifest) : {};
}
