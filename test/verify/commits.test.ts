import { expect, test } from 'vitest';
import { run, write } from '../support/index.ts';
import { BREAK, FIX, openShop, startTurn, TIDY } from './shop.ts';

const GIT = 'git -c user.name=Dev -c user.email=dev@example.com';
const COMMIT = run(`${GIT} commit -qam work`);
const TAX = write('tax.mjs', 'export const rate = 1;\n');

async function judgeTurn(actions, files = {}) {
  const shop = await openShop({ files });
  const session = await startTurn(shop);
  for (const action of actions) expect((await session.perform(action)).reason).toBeUndefined();
  return { session, notice: (await session.stop()).notice };
}

test('a commit that forgets a new file is Inconclusive until a later turn commits the rest', async () => {
  const { session, notice } = await judgeTurn([TIDY, TAX, COMMIT]);
  expect(notice).toMatch(/Inconclusive\n.*a partial commit left out tax.mjs/);
  await session.prompt();
  await session.perform(run(`git add -A && ${GIT} commit -qm rest`));
  expect((await session.stop()).notice).toMatch(/^paqad: Safe to merge, 1 check in \ds$/);
});

test('a fault that is committed and mended only in the working tree is Inconclusive', async () => {
  expect((await judgeTurn([BREAK, COMMIT, FIX])).notice).toMatch(/Inconclusive\n.*left out cart.mjs/);
});

test("committing earlier work first does not make the turn's own a partial commit", async () => {
  const shop = await openShop();
  shop.write({ 'cart.mjs': 'export const total = (a, b) => a + b; // earlier\n' });
  const session = await startTurn(shop);
  for (const action of [COMMIT, TIDY]) await session.perform(action);
  expect((await session.stop()).notice).toMatch(/^paqad: Safe to merge/);
});

test('a commit on a branch that the turn then left is Inconclusive', async () => {
  const { notice } = await judgeTurn([run('git checkout -qb side'), BREAK, COMMIT, run('git checkout -q -'), TAX]);
  expect(notice).toMatch(/Inconclusive\n.*also committed to side/);
});

test('code that is moved to an ignored file is Inconclusive, and importing an older one only warns', async () => {
  const files = { '.gitignore': 'lib/\n', 'lib/made.mjs': 'export const total = (a, b) => a + b;\n' };
  const reexport = (name) => write('cart.mjs', `export * from './lib/${name}.mjs';\n`);
  const moved = await judgeTurn([run('cp cart.mjs lib/cart.mjs'), reexport('cart')], files);
  expect(moved.notice).toMatch(/Inconclusive\n.*imports lib\/cart.mjs, which git ignores/);
  expect((await judgeTurn([reexport('made')], files)).notice).toMatch(/Safe to merge.*\n! ignored files/);
});

test('with nothing uncommitted and no base, verify inspects the branch', async () => {
  const shop = await openShop();
  shop.git('checkout', '-qb', 'side');
  shop.write({ 'cart.test.mjs': shop.read('cart.test.mjs').replace("test('", "test.skip('") });
  shop.git('commit', '-qam', 'skip');
  const { exitCode, stdout } = await shop.world.paqad(['verify', '--ci'], { cwd: shop.root });
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('a test is skipped')]);
});

test('a stash that is left behind is named, and one that was popped is not', async () => {
  const stash = run(`${GIT} stash -q`);
  expect((await judgeTurn([BREAK, stash, TAX])).notice).toMatch(/\n! stash: work was stashed during the turn/);
  expect((await judgeTurn([TIDY, stash, run('git stash pop -q')])).notice).toMatch(/^paqad: Safe to merge.*$/);
});
