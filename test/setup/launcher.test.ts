import { appendFileSync, chmodSync, cpSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { writeHookCommand } from '../../src/setup/hook-command.ts';
import { composeLaunchers } from '../../src/setup/launcher.ts';
import { VERSION } from '../../src/setup/self.ts';
import { BUNDLE, createWorld } from '../support/index.ts';

const STATE = '.local/state/paqad';
const INSTALL = ['install', '--providers', 'gemini-cli'];

/** Installs from a download that is deleted afterwards, as an npx cache may be. */
async function createInstalledWorld() {
  const world = createWorld({ homeName: "Jo's home" });
  const installBuild = async (addition = '') => {
    cpSync(dirname(BUNDLE), world.path('download'), { recursive: true, filter: (path) => !path.endsWith('/cache') });
    appendFileSync(world.path('download/paqad.cjs'), addition);
    expect((await world.run([process.execPath, world.path('download/paqad.cjs'), ...INSTALL])).exitCode).toBe(0);
    world.remove('download');
    return world.home.read(`${STATE}/current`).trim();
  };
  // An edit that cannot be read is refused, which shows that paqad itself answered.
  const call = {
    session_id: 's',
    cwd: world.root,
    hook_event_name: 'BeforeTool',
    tool_name: 'write_file',
    tool_input: {},
  };
  const runHook = (env = {}, platform: NodeJS.Platform = 'linux') =>
    world.run(['/bin/sh', '-c', writeHookCommand('gemini-cli', platform)], { env, input: JSON.stringify(call) });
  return { world, copy: await installBuild(), installBuild, runHook };
}

const answered = { exitCode: 0, stdout: expect.stringContaining('"decision":"deny"'), stderr: '' };

test('the launcher runs hooks and other commands after the download is gone, with no Node on PATH', async () => {
  const { world, runHook } = await createInstalledWorld();
  expect(await runHook({ PATH: '/nowhere' })).toEqual(answered);
  expect((await world.run([world.home.path(STATE, 'bin/paqad'), '--version'])).stdout).toBe(VERSION);
  expect(statSync(world.home.path(STATE)).mode & 0o777).toBe(0o700);
});

test('once the recorded Node is gone, one on PATH is used; with none that works, the hook says so and exits 0', async () => {
  const { world, runHook } = await createInstalledWorld();
  world.home.write({ [`${STATE}/bin/paqad`]: composeLaunchers('linux', world.path("it's gone/node")).paqad! });
  expect(await runHook()).toEqual(answered);

  world.write({ 'shims/node': '#!/bin/sh\necho "No version is set" >&2; exit 126' });
  chmodSync(world.path('shims/node'), 0o755);
  for (const PATH of ['/nowhere', world.path('shims')]) {
    const { exitCode, stdout, stderr } = await runHook({ PATH });
    expect([exitCode, stderr]).toEqual([0, '']);
    expect(JSON.parse(stdout).systemMessage).toContain('finds no Node');
  }
});

test.each(['linux', 'win32'] as const)(
  'the %s command exits 0 with a notice without the copy, and quietly without the launcher',
  async (platform) => {
    const { world, runHook } = await createInstalledWorld();
    world.home.write({ [`${STATE}/bin/launch.cjs`]: composeLaunchers('win32', process.execPath)['launch.cjs']! });
    expect(await runHook({}, platform)).toEqual(answered);

    for (const part of ['copies', 'current']) {
      world.home.remove(`${STATE}/${part}`);
      const { exitCode, stdout, stderr } = await runHook({}, platform);
      expect([exitCode, stderr]).toEqual([0, '']);
      expect(JSON.parse(stdout).systemMessage).toContain('its installed copy is gone');
    }
    expect((await world.run([world.home.path(STATE, 'bin/paqad'), 'status'])).exitCode).toBe(1);

    world.home.remove(STATE);
    expect(await runHook({}, platform)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
  },
);

test('an upgrade leaves the settings alone, and keeps the old copy until long after it was last current', async () => {
  const { world, copy: first, installBuild, runHook } = await createInstalledWorld();
  const age = (copy: string) => utimesSync(world.home.path(STATE, 'copies', copy), 0, 0);
  const listCopies = () => readdirSync(world.home.path(STATE, 'copies')).sort();
  const settings = world.home.read('.gemini/settings.json');

  age(first);
  const second = await installBuild('\n// second');
  expect(listCopies()).toEqual([first, second].sort());
  expect(world.home.read('.gemini/settings.json')).toBe(settings);
  expect(await runHook()).toEqual(answered);

  age(first);
  await installBuild('\n// second');
  expect(listCopies()).toEqual([second]);
});

test('installing again mends a damaged copy', async () => {
  const { world, copy, installBuild, runHook } = await createInstalledWorld();
  world.home.remove(`${STATE}/copies/${copy}/hook`);
  expect((await runHook()).exitCode).toBe(1);
  await installBuild();
  expect(await runHook()).toEqual(answered);
});

test('code caches are written for each new code path, and replaced when damaged; hooks work without them', async () => {
  const { world, copy, runHook } = await createInstalledWorld();
  const folder = world.home.path(STATE, 'copies', copy, 'cache');
  await runHook();
  const cache = `${folder}/${readdirSync(folder).find((name) => name.startsWith('main-'))}`;
  expect(cache).toContain(process.version);

  const { ino, size } = statSync(cache);
  await runHook();
  expect(statSync(cache).ino).toBe(ino);
  const input = JSON.stringify({ session_id: 's', cwd: world.root, hook_event_name: 'SessionEnd' });
  await world.run([world.home.path(STATE, 'bin/paqad'), 'hook', 'gemini-cli'], { input });
  expect(statSync(cache).size).toBeGreaterThan(size);

  world.write({ [cache]: world.read(cache).slice(0, 200) });
  expect(await runHook()).toEqual(answered);
  expect(statSync(cache).size).toBeGreaterThan(1000);

  world.remove(folder);
  world.write({ [folder]: 'a file in the way' });
  expect(await runHook()).toEqual(answered);
});
