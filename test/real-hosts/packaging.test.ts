import { cpSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { runGit, splitEntries } from '../../src/git/run-git.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { say, startAgent } from '../support/agents/index.ts';
import { createWorld, Dashboard, write, type Project, type World } from '../support/index.ts';
import type { Command } from '../support/world.ts';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const INSTALL = ['install', '--providers', 'claude-code'];

/** npm reaches the registry as it does for whoever runs the tests. Its cache and all it installs stay in the world. */
const NPM_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /_proxy$|^npm_config_registry$|_CA_CERTS$/i.test(name)),
  ),
  npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
  npm_config_audit: 'false',
};

/** A repository of its own with today's sources, so that npm's build never touches this checkout's dist/. */
async function copySources(world: World): Promise<Project> {
  const source = world.project('source');
  const files = splitEntries(await runGit(CHECKOUT, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']));
  for (const file of files.filter((name) => name !== 'node_modules' && existsSync(join(CHECKOUT, name))))
    cpSync(join(CHECKOUT, file), source.path(file));
  source.commit();
  return source;
}

async function succeed(world: World, command: Command, cwd?: string): Promise<string> {
  const result = await world.run(command, { cwd, env: { ...NPM_ENV, npm_config_cache: world.path('npm-cache') } });
  if (result.exitCode !== 0) throw new Error(`${command.join(' ')} failed:\n${result.stdout}\n${result.stderr}`);
  return result.stdout;
}

/** Each installs paqad and its hooks, and gives the command to run it with. */
const WAYS: Record<string, (source: Project) => Promise<string>> = {
  async 'an npm pack tarball'({ world, root }) {
    const tarball = join(root, await succeed(world, ['npm', 'pack', '--silent'], root));
    await succeed(world, ['npm', 'install', '--global', '--prefix', world.path('prefix'), tarball]);
    await succeed(world, [world.path('prefix/bin/paqad'), ...INSTALL]);
    return world.path('prefix/bin/paqad');
  },
  async 'a local git URL'({ world, root }) {
    await succeed(world, ['npx', '--yes', `git+${pathToFileURL(root).href}`, ...INSTALL]);
    return world.home.path(STATE_FOLDER, 'bin/paqad');
  },
};

test.for(Object.entries(WAYS))(
  'installed from %s, paqad holds an edit and a key lets it land',
  { timeout: 600_000 },
  async ([, install]) => {
    const world = createWorld();
    const paqad = await install(await copySources(world));
    for (const leftover of ['source', 'npm-cache']) world.remove(leftover);

    const shop = world.project();
    await succeed(world, [paqad, 'mode', 'step'], shop.root);
    await succeed(world, [paqad, 'doctor'], shop.root);
    const dashboard = new Dashboard(world, [paqad, 'tui'], { cwd: shop.root });
    await dashboard.waitFor(/^\s*paqad\s/);

    const { exited } = await startAgent(shop, 'claude-code', [
      write('cart.ts', 'export const cart = [];\n'),
      say('Done.'),
    ]);
    await dashboard.waitForCard('Step', 'export const cart');
    expect(shop.has('cart.ts')).toBe(false);
    await dashboard.answer('y');
    await exited;
    expect(shop.read('cart.ts')).toBe('export const cart = [];\n');
  },
);
