import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { createWorld, Dashboard, isRunning, openDashboard, paqadCommand, type World } from '../support/index.ts';
import type { Env } from '../support/world.ts';

const listTemporary = (world: World) => readdirSync(world.path('tmp'));
const findDemoFolder = (world: World) => new Folder(world.path('tmp', listTemporary(world)[0]!));

async function startDemo(world: World, env?: Env) {
  const demo = new Dashboard(world, paqadCommand('demo'), { env });
  await demo.waitForCard('Permission · api · codex', 'node --test');
  return demo;
}

async function listDescendants(world: World, pid: number) {
  const { stdout } = await world.run(['ps', '-A', '-o', 'pid=', '-o', 'ppid=']);
  const rows = stdout.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const parent of family) family.push(...rows.filter((row) => row[1] === parent).map((row) => row[0]!));
  return family.slice(1);
}

test('the demo shows every card, applies what is allowed, and leaves nothing behind', async () => {
  const world = createWorld();
  const demo = await startDemo(world);
  const folder = findDemoFolder(world);
  await demo.answer('y');
  await demo.waitForCard('Question · shop · claude', 'several coupons');
  await demo.answer('2');
  await demo.waitFor('Which kinds');
  await demo.answer('Space');
  await demo.waitFor('[x] Percentage');
  await demo.answer('Enter');
  await demo.waitForCard('Plan', 'Stacking: Stack them', 'Kinds: Percentage');
  await demo.refuse('Add expiry');
  await demo.waitForCard('Plan', '(revised)', 'Add expiry');
  await demo.answer('y');
  await demo.waitForCard('Step · api · codex', '3 files');
  expect(folder.has('api/src/paging.js')).toBe(false);
  await demo.answer('y');
  await demo.waitForCard('Decision', 'Round a discount');
  await demo.answer('2');
  await demo.waitForCard('Verdict', 'Needs your attention');
  await demo.waitForCard('Verdict', 'Safe to merge');
  await demo.waitForCard('Guard', 'git reset --hard', 'src/price.js');
  await demo.refuse('I need that');
  await demo.waitFor('waits in its own window', 'git tag');
  await demo.waitForCard('Demo', 'The demo is over', 'Tagged');

  expect(folder.read('shop/src/cart.js')).toContain('Math.max');
  expect(folder.read('api/src/orders.js')).toContain('return page(orders, query);');
  expect(folder.has('api/src/legacy.js')).toBe(false);
  await demo.quit();
  expect(await demo.exited).toMatchObject({ exitCode: 0 });
  expect([listTemporary(world), readdirSync(world.home.root)]).toEqual([[], []]);
}, 240_000);

test('a refusal ends the turn with its reason and changes no file, and the story goes on', async () => {
  const world = createWorld();
  const demo = await startDemo(world);
  await demo.refuse('later');
  await demo.waitForCard('Question');
  await demo.refuse('unsure');
  await demo.waitForCard('Step');
  await demo.refuse('offsets');
  await demo.waitForCard('Decision');
  await demo.answer('1');
  await demo.waitForCard('Guard');
  await demo.refuse();
  await demo.waitForCard('Demo', /Stopped.*later/, /Stopped.*unsure/, /Stopped.*offsets/, 'Tagged');
  const folder = findDemoFolder(world);
  expect(['api/src/legacy.js', 'api/src/paging.js'].map((path) => folder.has(path))).toEqual([true, false]);
}, 240_000);

test.each(['SIGTERM', 'SIGHUP', 'SIGKILL'] as const)(
  '%s during a hold leaves no file and no process',
  async (signal) => {
    const world = createWorld();
    const demo = await startDemo(world);
    const family = await listDescendants(world, demo.pid);
    expect(family.length).toBeGreaterThan(3);
    await demo.kill(signal);
    await expect.poll(() => family.filter(isRunning)).toEqual([]);
    expect(listTemporary(world)).toEqual([]);
  },
);

test('a real dashboard, and the repository that GIT_DIR names, see nothing of the demo', async () => {
  const world = createWorld();
  const project = world.project('mine');
  const env = { PAQAD_SOCKET: world.path('real.sock') };
  const real = await openDashboard(world, { env });
  await (await startDemo(world, { ...env, GIT_DIR: project.path('.git') })).quit();
  expect(real.header()).toMatch(/0 waiting\s+0 sessions/);
  expect(world.has('real.sock')).toBe(true);
  expect(project.read('.git/HEAD')).toBe('ref: refs/heads/main\n');
});

test('d on the empty dashboard starts the demo', async () => {
  const world = createWorld();
  const dashboard = await openDashboard(world);
  dashboard.press('d');
  await dashboard.waitForCard('Permission · api · codex');
  await dashboard.quit();
  expect(await dashboard.exited).toMatchObject({ exitCode: 0 });
  expect(listTemporary(world)).toEqual([]);
});

test('without a terminal the demo says so', async () => {
  expect(await createWorld().paqad(['demo'])).toMatchObject({
    exitCode: 1,
    stderr: 'paqad: The demo needs a terminal.',
  });
});
