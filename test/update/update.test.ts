import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { createWorld, startSession, type Project, type World } from '../support/index.ts';
import { makeRelease, serveRelease } from '../support/releases.ts';

const PACKAGE = '@acme/paqad';
const USER_CONFIG = '.config/paqad/config';
const HOOKS = '.claude/settings.json';

async function onboardShop(): Promise<Project> {
  const shop = createWorld().project();
  expect(await shop.paqad(['onboard', '--yes', '--providers', 'claude-code'])).toMatchObject({ exitCode: 0 });
  shop.commit();
  return shop;
}

const readCurrent = ({ home }: World) => home.read(`${STATE_FOLDER}/current`);
const upgrade = (world: World) =>
  world.run([process.execPath, makeRelease(world, PACKAGE, '9.0.0').path('dist/paqad.cjs'), 'update']);

test('update restores tracked and ignored files, and then has nothing to do', async () => {
  const shop = await onboardShop();
  shop.remove(HOOKS);
  shop.write({ 'CLAUDE.md': 'Mine.\n' });
  const { stdout } = await shop.paqad(['update']);
  expect(stdout.split('\n').sort()).toEqual(['changed CLAUDE.md', `created ${HOOKS}`]);
  expect(shop.read('CLAUDE.md')).toMatch(/^Mine\.[^]*framework-path/);
  expect((await shop.paqad(['update'])).stdout).toContain('Everything is as paqad');
  shop.remove(HOOKS);
  expect(await shop.paqad(['update', '--silent'])).toEqual({ exitCode: 0, stdout: '', stderr: '' });
  expect(shop.has(HOOKS)).toBe(true);
});

test('an older paqad does not put its own copy back', async () => {
  const shop = await onboardShop();
  await upgrade(shop.world);
  expect(await shop.paqad(['update'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('9.0.0, which is newer'),
  });
  expect(readCurrent(shop.world)).toMatch(/^9\.0\.0-/);
});

test('after an upgrade a session start refreshes the ignored files alone, unless auto_update is off', async () => {
  const shop = await onboardShop();
  const older = makeRelease(shop.world, PACKAGE, '0.0.1').path('dist/paqad.cjs');
  await shop.world.run([process.execPath, older, 'install', '--providers', 'claude-code']);
  await shop.world.paqad(['update']);
  shop.remove(HOOKS);
  shop.write({ 'CLAUDE.md': 'Mine.\n' });

  await startSession(shop, 'claude-code', { env: { PAQAD_AUTO_UPDATE: 'false' } });
  expect(readdirSync(shop.world.home.path(STATE_FOLDER, 'stamps')).join()).not.toContain('files');
  await startSession(shop);
  await expect.poll(() => shop.has(HOOKS)).toBe(true);
  expect(shop.read('CLAUDE.md')).toBe('Mine.\n');
});

test("update installs a newer release of the user's package, whatever registry the project names", async () => {
  const shop = await onboardShop();
  const registry = await serveRelease(shop.world, PACKAGE, '9.0.0');
  shop.world.home.write({ [USER_CONFIG]: `update_package=${PACKAGE}\n` });
  shop.write({ '.npmrc': `registry=${registry.url}project/\n`, 'package.json': '{}' });
  expect((await shop.paqad(['update'])).stdout).toContain(`Installed ${PACKAGE}@9.0.0\nHooks now run paqad 9.0.0`);
  expect(readCurrent(shop.world)).toMatch(/^9\.0\.0-/);
  expect((await shop.world.run([shop.world.path('prefix/bin/paqad'), '--version'])).stdout).toBe('9.0.0');
  expect(new Set(registry.requests)).toEqual(new Set([`/${PACKAGE}`, '/release.tgz']));
});

test('a package that a project or a variable names is never looked up, and an older release is not installed', async () => {
  const shop = await onboardShop();
  const registry = await serveRelease(shop.world, PACKAGE, '0.0.1');
  shop.write({
    '.paqad/.config': `update_package=${PACKAGE}`,
    '.paqad/configs/.config.app': `update_package=${PACKAGE}`,
  });
  expect(await shop.paqad(['update'], { env: { PAQAD_UPDATE_PACKAGE: PACKAGE } })).toMatchObject({ exitCode: 0 });
  expect(registry.requests).toEqual([]);
  shop.world.home.write({ [USER_CONFIG]: `update_package=${PACKAGE}\n` });
  expect(await shop.paqad(['update'])).toMatchObject({ exitCode: 0 });
  expect(new Set(registry.requests)).toEqual(new Set([`/${PACKAGE}`]));
});

test('sessions start while the registry has not answered, and the release is looked up once', async () => {
  const shop = await onboardShop();
  const registry = await serveRelease(shop.world, PACKAGE, '9.0.0');
  shop.world.home.write({ [USER_CONFIG]: `update_package=${PACKAGE}\n` });
  const letGo = registry.hold();
  await Promise.all([startSession(shop), startSession(shop, 'codex-cli'), startSession(shop, 'gemini-cli')]);
  await expect.poll(() => registry.requests).toEqual([`/${PACKAGE}`]);
  letGo();
  await expect.poll(() => readCurrent(shop.world)).toMatch(/^9\.0\.0-/);
  expect(registry.requests.filter((path) => path.endsWith('.tgz'))).toHaveLength(1);
});

test('a failed look-up is an error that doctor repeats, and the files are refreshed all the same', async () => {
  const shop = await onboardShop();
  await serveRelease(shop.world, PACKAGE, '9.0.0');
  shop.world.home.write({ [USER_CONFIG]: 'update_package=@acme/other\n' });
  shop.remove(HOOKS);
  expect(await shop.paqad(['update', '--silent'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('404'),
  });
  expect(shop.has(HOOKS)).toBe(true);
  expect((await shop.paqad(['doctor'])).stdout).toMatch(/The update of .* failed: npm view/);
});
