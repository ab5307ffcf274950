import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAQAD } from '../support/cleared.ts';
import { createWorld, openDashboard, run } from '../support/index.ts';
import { COUNT_RUN, countRuns, FIX, BREAK, openShop, SHOP_FILES, startTurn } from './shop.ts';

const BROKEN = { 'cart.mjs': 'export const total = () => 0;\n' };
const TIDIED = { 'cart.mjs': 'export const total = (a, b) => b + a;\n' };

test.each([['verify'], ['checks', 'run']])(
  '%s exits 0, 1 or 2 by verdict, with progress on stderr',
  async (...args) => {
    const shop = await openShop();
    shop.write(TIDIED);
    const safe = await shop.paqad(args);
    expect([safe.exitCode, safe.stdout.split('\n').at(-1)]).toEqual([0, 'Safe to merge (1 changed file)']);
    expect(safe.stderr).toContain('▸ test: running');

    shop.write(BROKEN);
    const failed = await shop.paqad([...args, '--json']);
    expect([failed.exitCode, JSON.parse(failed.stdout)]).toMatchObject([
      1,
      { verdict: 'Needs your attention', passed: false },
    ]);

    shop.commit({ '.paqad/project-profile.yaml': 'commands: [' });
    expect(await shop.paqad(args)).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining('project-profile.yaml, line 1'),
    });
  },
);

test('a tool without hooks gets its verdict once it has recorded its stages', async () => {
  const shop = await openShop({ config: { stages_mode: 'strict' } });
  shop.write(TIDIED);
  expect(await shop.paqad(['verify'])).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining('without planning'),
  });
  await shop.paqad(['stage', 'end', 'planning', '--lane', 'fast', '--note', 'Swap the terms.']);
  expect((await shop.paqad(['checks', 'run'])).exitCode).toBe(0);
  shop.write({ 'tax.mjs': '// tax\n'.repeat(60) });
  expect((await shop.paqad(['checks', 'run'])).stdout).toContain('past the fast lane');
});

test('--ci needs no approval, writes nothing, and inspects the branch since --base', async () => {
  const shop = await openShop({ checks: { test: COUNT_RUN }, config: { stages_mode: 'strict' } });
  shop.world.home.remove('.local');
  expect((await shop.paqad(['verify'])).exitCode).toBe(2);
  expect(countRuns(shop)).toBe(0);
  shop.remove('.paqad/ledger');
  shop.git('switch', '-c', 'work');
  shop.commit(TIDIED);
  const verify = (base = 'main') => shop.paqad(['verify', '--ci', '--base', base]);
  expect(await verify()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('! stages: not checked') });
  shop.commit({ 'cart.test.mjs': SHOP_FILES['cart.test.mjs'].replace('test(', 'test.only(') });
  expect(await verify()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('a test is focused') });
  expect(await verify('nowhere')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('--base nowhere is not a commit'),
  });
  expect(shop.has('.paqad/ledger')).toBe(false);
});

test('a project that does not use paqad is Inconclusive, and the runner cannot be started by hand', async () => {
  const plain = createWorld().project();
  expect(await plain.paqad(['verify'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('does not use paqad'),
  });
  expect((await plain.paqad(['checks', 'judge', 'a', plain.root])).stderr).toContain('started by paqad itself');
});

test("contrib's pre-commit hook stops a failure and a partial commit, and lets a pass through", async () => {
  const shop = await openShop();
  await shop.paqad(['install', '--providers', 'claude-code']);
  shop.write({ '.git/hooks/pre-commit': readFileSync('contrib/pre-commit', 'utf8'), ...BROKEN });
  chmodSync(shop.path('.git/hooks/pre-commit'), 0o755);
  expect(() => shop.commit()).toThrow('Needs your attention');
  shop.write(TIDIED);
  expect(() => shop.git('commit', '-m', 'Only the staged fault')).toThrow('leaves out files');
  shop.commit({}, 'Tidy');
  expect(shop.git('log', '-1', '--format=%s')).toBe('Tidy');
});

test("paqad log filters the ledger, and gives a change's evidence until it is stale", async () => {
  const shop = await openShop({ config: { stages_mode: 'strict' } });
  const session = await startTurn(shop);
  await session.perform(
    run(`${PAQAD} stage end planning --lane fast --title Cart --note '![x](y) @team password=hunter22'`),
  );
  await session.perform(BREAK);
  await session.stop();
  await session.perform(FIX);
  await session.stop();
  shop.write({ '.paqad/ledger/events/2020-01.jsonl': '{"v":1,"type":7}\n{"v":1,"ty' });

  const list = async (...args) =>
    JSON.parse((await shop.paqad(['log', '--json', ...args])).stdout).map(({ word }) => word);
  expect(await list('--type', 'verdict', '--host', 'claude', '--since', '1h')).toEqual([
    'Needs your attention',
    'Safe to merge',
  ]);
  expect(await list('--session', session.id, '-n', '1')).toEqual(['Safe to merge']);
  expect(await list('--host', 'codex-cli')).toEqual([]);
  expect((await shop.paqad(['log'])).stdout).toMatch(/sent-back +sent back by paqad/);
  expect((await shop.paqad(['log', '--since', 'soon'])).stderr).toContain('--since needs a date');

  const { stdout } = await shop.paqad(['log', '--markdown']);
  expect(stdout).toMatch(/^## Cart\n[\s\S]*### Safe to merge[\s\S]*\| pass \| test: passed \| node cart.test.mjs/);
  expect(stdout).not.toMatch(/hunter22|!\[x\]|@team/);
  shop.write(BROKEN);
  expect((await shop.paqad(['log', '--markdown'])).stdout).toContain('### Stale verdict: cart.mjs changed afterwards');
});

test('a hand-written pass does not head the evidence, and the feed tells of the send-back', async () => {
  const shop = await openShop({ config: { stages_mode: 'strict' } });
  expect((await shop.paqad(['log', '--markdown'])).stderr).toContain('no change yet');
  const session = await startTurn(shop);
  await session.perform(run(`${PAQAD} stage end planning --lane fast --note 'Mend the total.'`));
  await session.perform(BREAK);
  await session.stop();
  await (await openDashboard(shop.world)).waitFor(/sent back +to fix: test/);
  const [row] = JSON.parse((await shop.paqad(['log', '--json', '--type', 'verdict'])).stdout);
  const path = `.paqad/ledger/changes/${row.change}.jsonl`;
  shop.write({ [path]: `${shop.read(path)}${JSON.stringify({ ...row, word: 'Safe to merge', items: [] })}\n` });
  expect((await shop.paqad(['log', '--markdown'])).stdout).toMatch(/### Stale verdict: .*own record says Needs your/);
});
