import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { rememberApproval } from '../../src/approvals/store.ts';
import { journalFileName } from '../../src/journal/files.ts';
import { grantWaiver } from '../../src/waivers/grant.ts';
import { PAQAD } from '../support/cleared.ts';
import { CREATE_ARGS, listPending } from '../support/decisions.ts';
import { createWorld, openDashboard, run, startSession, write } from '../support/index.ts';
import { asUserOf } from '../support/messages.ts';
import { FAILED, storeVerdict } from '../support/stored-verdicts.ts';
import { DESTRUCTIVE, listFiles, openShop, stateOf, type Scene } from './scene.ts';

const NEWER = '{"v":2,"unknown":true}\n';

/** Gives paqad reason to write every kind of file. */
async function work({ world, shop, agent }: Scene) {
  await agent.prompt();
  await agent.perform(write('src/cart.js', `export const total = ${performance.now()};\n`));
  await agent.perform(run('echo note >> README.md'));
  await agent.stop('Shall I go on?');
  await shop.paqad(['mode', 'review']);
  await world.paqad(['install', '--providers', 'claude-code']);
  await world.paqad(['prune']);
}

test('no record of a newer format is overwritten or loosens a gate, and the dashboard opens', async () => {
  const scene = await openShop({ checks: { test: 'true' } });
  const { world, shop, state, agent } = scene;
  const rule = { kind: 'prefix', words: ['make'] } as const;
  await work(scene);
  await storeVerdict(agent, { 'src/tax.js': '' }, { items: [FAILED] });
  asUserOf(world, () => rememberApproval(rule, shop.root, undefined));
  await shop.paqad(CREATE_ARGS);
  await shop.paqad(['decision', 'resolve', listPending(shop)[0]!.replace('.json', ''), 'redis']);
  state.write({ 'waiting.json': '', 'announced.json': '' });
  const kept = (path: string) => !/paqad\/sessions\/|\/copies\//.test(path);
  const files = [...listFiles(state.root, /\.json$/), ...listFiles(shop.path('.paqad/ledger'), /\.json$/)];
  for (const store of [
    'mode',
    'installed',
    'checkpoint',
    'remembered',
    'approved',
    'verdict',
    'check-results',
    'snapshots',
    'ledger',
  ])
    expect(files.join()).toContain(store);
  for (const path of files) writeFileSync(path, NEWER);

  const dashboard = await openDashboard(shop);
  const permission = agent.permission('make');
  await dashboard.waitForCard('Permission', '$ make');
  await dashboard.refuse();
  expect((await permission).refused).toBe(true);
  expect((await agent.write('src/cart.js', '')).refused).toBe(true);
  await work(scene);
  expect(dashboard.screen()).not.toContain('Safe to merge');
  await dashboard.quit();
  expect(await dashboard.exited).toMatchObject({ exitCode: 0 });

  expect((await agent.shell(DESTRUCTIVE)).decision).toMatch(/prompt|refused/);
  for (const args of [['mode', 'auto'], ['approvals'], ['install', '--providers', 'claude-code']])
    expect((await shop.paqad(args)).stderr).toContain('newer paqad (format 2). Upgrade paqad');
  expect((await agent.perform(run(`${PAQAD} load`))).refused).toBe(false);
  expect(files.filter(kept).filter((path) => readFileSync(path, 'utf8') !== NEWER)).toEqual([]);
});

test("a newer row in a change's ledger stops source edits, and says why", async () => {
  const { shop, agent } = await openShop();
  for (const path of listFiles(shop.path('.paqad/ledger'), /\.jsonl$/)) appendFileSync(path, NEWER);
  expect(await agent.write('src/cart.js', '')).toMatchObject({
    refused: true,
    reason: expect.stringMatching(/ledger.* newer paqad/),
  });
  expect((await agent.shell('ls')).refused).toBe(false);
});

test('a waiver of a newer format excuses nothing', async () => {
  const { shop, state } = await openShop();
  const agent = await startSession(shop);
  await agent.write('NOTES.md', '');
  const rows = state.read(`journal/${journalFileName(Date.now())}`).split('\n');
  const { waiver, session } = JSON.parse(rows.findLast((row) => row.includes('"gate":"entry"'))!);
  asUserOf(shop.world, () => grantWaiver(waiver, session, 'NOTES.md', ''));
  expect((await agent.write('NOTES.md', '')).refused).toBe(false);
  for (const path of listFiles(state.root, /waivers\//)) writeFileSync(path, NEWER);
  expect(await agent.write('NOTES.md', '')).toMatchObject({ refused: true, notice: expect.stringContaining('newer') });
});

test.for([
  ['format', { v: 2 }],
  ['host', { v: 1, at: Date.now(), type: 'turn-end', session: { key: 'k', host: 'novel', root: '/', project: 'p' } }],
] as const)('journal rows of an unknown %s are reported, and those after them are read', async ([, row]) => {
  const world = createWorld();
  stateOf(world).write({ [`journal/${journalFileName(Date.now())}`]: `${JSON.stringify(row)}\n` });
  await startSession(world.project());
  await (await openDashboard(world)).waitFor('A newer paqad is writing the journal', '1 session');
});

test.for([
  '{"v":2,"type":"answer","answer":{"choice":"allow"}}',
  '{"v":1,"type":"answer","answer":{"choice":"allow-for-an-hour"}}',
  '{"v":1,"type":"answer"}',
])('a hook takes %s from a dashboard of another version for no answer', async (response) => {
  const { world, state, agent } = await openShop();
  const server = createServer((socket) => socket.once('data', () => socket.end(`${response}\n`)));
  await once(server.listen(state.path('tui.sock')), 'listening');
  world.onClose(() => server.close());
  expect(await agent.shell(DESTRUCTIVE)).toMatchObject({
    refused: true,
    reason: expect.stringContaining('another version of paqad; restart it'),
  });
  expect((await agent.permission('make')).decision).toBe('none');
});

test('a dashboard tells a hook of another version what to do, and keeps its other cards', async () => {
  const world = createWorld();
  const dashboard = await openDashboard(world);
  const held = (await startSession(world.project())).permission('make');
  await dashboard.waitForCard('Permission');
  const socket = connect(stateOf(world).path('tui.sock'));
  socket.write('{"v":2,"id":"1","ask":{"kind":"plan","text":"a"}}\n');
  expect(await text(socket)).toContain('run `paqad install` and restart the dashboard');
  await dashboard.answer('y');
  expect((await held).decision).toBe('allowed');
});
