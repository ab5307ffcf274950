import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test, type TestContext } from 'vitest';
import { readRows } from '../../src/state/json-lines.ts';
import { clearGates, followRefusal, PAQAD } from '../support/cleared.ts';
import { dropPacket } from '../support/decisions.ts';
import { createWorld, openDashboard, run, startSession, write, type World } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';
import { FAILED, storeVerdict } from '../support/stored-verdicts.ts';
import { addMessage } from '../support/transcripts.ts';
import { DESTRUCTIVE, listFiles, openShop, stateOf } from './scene.ts';

/** Permissions do not hold for root, and mounts do. Where this user cannot mount, the test is skipped. */
function mount({ skip }: TestContext, world: World, folder: string, ...options: string[]) {
  if (spawnSync('mount', [...options, folder]).status !== 0) skip('this user cannot mount');
  world.onClose(() => spawnSync('umount', ['--lazy', folder]));
}

test('on a full disk the gates hold and cards are answered, nothing is lost, and all goes on once there is room', async (context) => {
  const world = createWorld();
  mount(context, world, stateOf(world).root, '-t', 'tmpfs', '-o', 'size=2m,mode=700', 'tmpfs');
  const { shop, state, agent } = await openShop({}, world);
  const unloaded = await startSession(shop);
  await shop.paqad(['mode', 'step']);
  const rows = countJournalRows(world);
  expect(() => state.write({ filler: Buffer.alloc(2 ** 21) })).toThrow('ENOSPC');

  // The row is longer than what is left of the journal's last block.
  expect((await agent.prompt('語'.repeat(3000))).notice).toMatch(/cannot write its journal.*no space left/);
  expect((await agent.shell(DESTRUCTIVE)).decision).toMatch(/prompt|refused/);
  expect((await unloaded.write('src/cart.js', '')).refused).toBe(true);
  await unloaded.perform(run(`${PAQAD} load`));
  addMessage(unloaded, 'assistant', 'paqad:stage planning start');
  expect((await unloaded.write('src/cart.js', '')).reason).toMatch(
    /^paqad: Planning and specification are not recorded/,
  );
  expect(await shop.paqad(['mode', 'auto'])).toMatchObject({ stderr: expect.stringContaining('no space left') });

  const dashboard = await openDashboard(shop);
  await dashboard.waitFor('no space left');
  const step = agent.write('src/cart.js', 'export const total = 2;\n');
  await dashboard.waitForCard('Step', 'total = 2');
  await dashboard.answer('y');
  expect((await step).decision).toBe('allowed');
  expect(listFiles(state.root, /\.tmp$/)).toEqual([]);

  state.remove('filler');
  await agent.prompt();
  expect(countJournalRows(world)).toMatchObject({ ...rows, prompt: 1 });
  dropPacket(shop, 'D-1');
  await dashboard.waitForCard('Decision', 'Which queue?');
});

test('in a read-only project reading goes on, the gates hold, and the stage command names the cause', async (context) => {
  const { world, shop } = await openShop();
  mount(context, world, shop.root, '--bind', '-o', 'ro', shop.root);
  const agent = await startSession(shop);
  const dashboard = await openDashboard(shop);
  for (const reply of [await agent.prompt(), await agent.read('README.md'), await agent.shell('git log')])
    expect(reply).toMatchObject({ exitCode: 0, refused: false, notice: undefined });
  await agent.perform(run(`${PAQAD} load`));
  expect((await agent.write('src/cart.js', '')).reason).toContain('planning');
  expect((await shop.paqad(['stage', 'end', 'planning', '--note', 'Plan.'])).stderr).toContain('read-only file system');
  const guarded = agent.shell(DESTRUCTIVE);
  await dashboard.waitForCard('Guard');
  await dashboard.refuse();
  expect((await guarded).refused).toBe(true);
  expect((await agent.stop()).refused).toBe(false);
});

test('a deleted state folder costs no held call, and the dashboard and the agent carry on', async () => {
  const { shop, state, agent } = await openShop();
  const dashboard = await openDashboard(shop);
  const held = agent.permission('make');
  await dashboard.waitForCard('Permission');
  state.remove('.');
  await dashboard.answer('y');
  expect((await held).decision).toBe('allowed');

  const refusal = await agent.write('src/cart.js', '');
  expect(refusal.reason).toContain('has not loaded');
  await followRefusal(agent, refusal.reason);
  expect((await agent.write('src/cart.js', '')).refused).toBe(false);
  await expect.poll(() => state.has('tui.sock')).toBe(true);
  await storeVerdict(agent, { 'src/tax.js': '' }, { items: [FAILED] });
  await dashboard.waitFor('Needs your attention', 'expected 3, got 4');
});

test('a torn last line in every log costs no other row, and no gate or report minds it', async () => {
  const files = { 'docs/instructions/rules/style.md': '# Style\n\nBe brief.\n' };
  const { world, shop, state, agent } = await openShop({ files });
  await agent.perform(write('src/tax.js', '1\n'));
  state.write({ 'errors.jsonl': '{"v":1,"at":0}\n' });
  const logs = [state.root, shop.path('.paqad')].flatMap((folder) => listFiles(folder, /\.jsonl$|\/editors\//));
  for (const kind of ['journal', 'errors', 'ledger', 'rules-loaded', 'tracks', 'editors'])
    expect(logs.join()).toContain(kind);
  const readAll = (path: string, rows: unknown[] = []) => (readRows(path, 0, (row) => rows.push(row)), rows);
  const before = logs.map((path) => readAll(path));
  for (const path of logs) appendFileSync(path, readFileSync(path).subarray(0, 12));

  await clearGates(agent);
  expect(await agent.perform(write('src/vat.js', '2\n'))).toMatchObject({ refused: false, notice: undefined });
  for (const [index, path] of logs.entries()) {
    const rows = readAll(path);
    expect(rows.slice(0, before[index]!.length)).toEqual(before[index]);
    if (/journal|changes|tracks|editors/.test(path)) expect(rows.length).toBeGreaterThan(before[index]!.length);
  }
  expect(await shop.paqad(['status'])).toMatchObject({ exitCode: 0, stderr: '' });
  await (await openDashboard(world)).waitFor('1 session', '✓ plan');
});

test.for(['sessions', 'changes'])('a folder in the place of a file in ledger/%s opens no gate', async (name) => {
  const { shop, agent } = await openShop();
  for (const path of listFiles(shop.path('.paqad/ledger', name), /json/)) {
    rmSync(path);
    mkdirSync(path);
  }
  expect((await agent.write('src/cart.js', '')).reason).toContain('it is a folder');
  expect((await agent.shell(`echo > src/cart.js; ${DESTRUCTIVE}`)).refused).toBe(true);
});

test('with every record emptied, as after a power cut, the dashboard opens and the agent can clear its gates', async () => {
  const { shop, state, agent } = await openShop({ checks: { test: 'true' } });
  await agent.perform(run('echo note >> README.md'));
  await shop.paqad(['mode', 'step']);
  for (const folder of [state.root, shop.path('.paqad/ledger')])
    for (const path of listFiles(folder, /\.json$/)) writeFileSync(path, '');
  await clearGates(agent);
  const dashboard = await openDashboard(shop);
  const step = agent.write('src/cart.js', 'export const total = 2;\n');
  await dashboard.waitForCard('Step');
  await dashboard.answer('y');
  expect((await step).decision).toBe('allowed');
});

test('an error that nothing catches is shown, and the held calls stay', async () => {
  const world = createWorld();
  world.write({ 'fault.cjs': "process.on('SIGUSR2', () => { throw new Error('Out of the blue'); });" });
  const dashboard = await openDashboard(world, { env: { NODE_OPTIONS: `--require ${world.path('fault.cjs')}` } });
  const held = (await startSession(world.project())).permission('make');
  await dashboard.waitForCard('Permission');
  process.kill(dashboard.pid, 'SIGUSR2');
  await dashboard.waitFor('Out of the blue');
  await dashboard.answer('y');
  expect((await held).decision).toBe('allowed');
});
