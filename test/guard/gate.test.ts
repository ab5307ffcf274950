import { chmodSync, symlinkSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { guardCommand } from '../../src/guard/gate.ts';
import { openProject } from '../../src/project/project.ts';
import { analyzeCommand } from '../../src/shell/analyze.ts';
import { createWorld, type Project } from '../support/index.ts';
import { createCleanRepository, createDirtyRepository } from './repositories.ts';

afterEach(() => vi.unstubAllEnvs());

function guard({ root, world }: Project, command: string, settings = {}, isRecoverable?: (path: string) => boolean) {
  for (const [name, value] of Object.entries(world.env())) vi.stubEnv(name, value);
  const opened = openProject(root);
  const project = { ...opened, enforcement: 'full' as const, settings: { ...opened.settings, ...settings } };
  const shell = analyzeCommand(command, root);
  return guardCommand({ command, shell, project, projectAt: openProject }, isRecoverable);
}

test('a finding marks the part responsible, and says what would be lost and what to do instead', async () => {
  expect(await guard(createDirtyRepository(createWorld()), 'git fetch && git reset --hard')).toEqual([
    {
      kind: 'ask',
      card: 'block',
      gate: 'guard',
      rule: 'git.reset',
      reason: 'Discards uncommitted work in 1 file (+2 −1). Keep it with `git stash` first.',
      details: ['src/cart.ts'],
      ranges: [{ start: 13, end: 29 }],
    },
  ]);
});

test('the setting chooses the outcome of a destructive command, but not of a plain ask', async () => {
  const shop = createDirtyRepository(createWorld());
  const under = (level: string, command: string) => guard(shop, command, { escalate_destructive_operations: level });
  expect(await under('warn', 'rm -rf src')).toMatchObject([{ kind: 'warn', details: ['src/cart.ts', 'src/new.ts'] }]);
  expect(await under('require_approval', 'rm -rf src')).toMatchObject([{ kind: 'ask', card: 'guard' }]);
  for (const level of ['warn', 'block']) expect(await under(level, 'npm publish')).toMatchObject([{ card: 'guard' }]);
});

test('a LIMIT passes up to the row threshold', async () => {
  const shop = createWorld().project();
  const limit = (rows: number) =>
    guard(shop, `mysql -e 'DELETE FROM a WHERE b = 1 LIMIT ${rows}'`, { escalate_db_row_threshold: 50 });
  expect(await limit(50)).toEqual([]);
  expect(await limit(51)).toMatchObject([{ rule: 'sql.row-limit' }]);
});

test('changes that a snapshot can bring back pass, and the others are still named', async () => {
  const shop = createDirtyRepository(createWorld());
  const isRecoverable = (path: string) => path === shop.path('src/cart.ts');
  expect(await guard(shop, 'git reset --hard', {}, isRecoverable)).toEqual([]);
  expect(await guard(shop, 'rm -rf src', {}, isRecoverable)).toMatchObject([{ details: ['src/new.ts'] }]);
  expect(await guard(shop, 'rm -rf .', {}, () => true)).toMatchObject([{ rule: 'files.delete' }]);
});

test('a secret or database inside build output is not build output', async () => {
  const shop = createCleanRepository(createWorld());
  shop.write({ 'dist/config/.env': 'KEY=1', 'tmp/dev.sqlite3': 'rows' });
  expect(await guard(shop, 'rm -rf dist tmp build')).toMatchObject([
    { details: ['dist/config/.env', 'tmp/dev.sqlite3'] },
  ]);
});

test('an ignored folder is not output because of the folder above it, or the files in it', async () => {
  const shop = createWorld().project('shop', { '.gitignore': 'uploads/\nsketches/\n', 'public/index.html': 'x' });
  shop.write({ 'public/uploads/a.png': 'x', 'sketches/idea.js': 'x' });
  expect(await guard(shop, 'rm -rf public/uploads sketches')).toMatchObject([
    { details: ['public/uploads/a.png', 'sketches/idea.js'] },
  ]);
});

test('a repository among the temporary files is not one of them', async () => {
  const world = createWorld();
  const shop = world.project();
  world.project('tmp/work/clone').write({ 'draft.md': 'x' });
  for (const path of ['work', 'work/clone', 'work/clone/draft.md'])
    expect(await guard(shop, `rm -rf ${world.path('tmp', path)}`)).toHaveLength(1);
  expect(await guard(shop, `rm -rf ${world.path('tmp/other')}`)).toEqual([]);
});

test('without a repository, only dependencies and the usual output folders are disposable', async () => {
  const shop = createCleanRepository(createWorld());
  shop.remove('.git');
  shop.write({ 'lib/cart.js': 'x' });
  expect(await guard(shop, 'rm -rf node_modules dist build')).toEqual([]);
  expect(await guard(shop, 'rm -rf lib')).toMatchObject([{ details: ['lib/cart.js'] }]);
});

test('a repository that git cannot read stops the command', async () => {
  const shop = createCleanRepository(createWorld());
  shop.write({ '.git/index': 'broken' });
  for (const command of ['git reset --hard', 'rm -rf src'])
    expect(await guard(shop, command)).toMatchObject([{ rule: 'state.unknown' }]);
});

test('a loop of links stops the command', async () => {
  const shop = createWorld().project();
  symlinkSync('loop', shop.path('loop'));
  expect(await guard(shop, 'rm -rf loop/a README.md ~')).not.toEqual([]);
});

test("judging starts none of the programs that a repository's settings name", async () => {
  const shop = createDirtyRepository(createWorld());
  shop.world.write({ monitor: `#!/bin/sh\ntouch ${shop.world.path('ran')}\n` });
  chmodSync(shop.world.path('monitor'), 0o755);
  for (const key of ['core.fsmonitor', 'diff.external']) shop.git('config', key, shop.world.path('monitor'));
  expect(await guard(shop, 'git reset --hard; git clean -fd')).toHaveLength(2);
  expect(shop.world.has('ran')).toBe(false);
});

test("an alias from the repository's settings and the remote's own default branch are followed", async () => {
  const shop = createDirtyRepository(createWorld());
  shop.git('config', 'alias.wipe', '!git reset --hard');
  shop.git('push', 'origin', 'main:trunk');
  shop.git('remote', 'set-head', 'origin', 'trunk');
  expect(await guard(shop, 'git wipe')).toMatchObject([{ rule: 'git.reset' }]);
  expect(await guard(shop, 'git push origin HEAD:trunk')).toMatchObject([{ rule: 'git.push-default' }]);
});

test("a monorepo's root scripts are followed into its workspaces, and not back into themselves", async () => {
  const scripts = {
    test: 'turbo run test lint',
    build: 'pnpm -r build',
    fresh: 'pnpm -r fresh',
    again: 'npm run again',
  };
  const shop = createWorld().project('shop', {
    'package.json': JSON.stringify({ scripts }),
    'packages/db/package.json': JSON.stringify({ name: '@shop/db', scripts: { build: 'tsc', fresh: 'dropdb shop' } }),
  });
  expect(await guard(shop, 'npm test && pnpm build && npm run again')).toEqual([]);
  for (const command of ['pnpm fresh', 'npm run fresh -w @shop/db', 'yarn workspace @shop/db fresh'])
    expect(await guard(shop, command)).toMatchObject([{ rule: 'database.drop' }]);
});

test('a command past the size or depth limit gets an ask', async () => {
  const shop = createWorld().project();
  for (const command of [`echo ${'a'.repeat(1024 * 1024)}`, `${'echo $('.repeat(100)}ls${')'.repeat(100)}`])
    expect(await guard(shop, command)).toMatchObject([{ kind: 'ask', card: 'guard', rule: 'limit.command' }]);
});
