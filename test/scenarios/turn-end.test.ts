import { expect, test, vi } from 'vitest';
import { checkFreshness, listVerdicts } from '../../src/verify/store.ts';
import { read, replace, run, waitUntil, write } from '../support/index.ts';
import {
  awaitVerdict,
  BREAK,
  COUNT_RUN,
  countRuns,
  openShop,
  release,
  startTurn,
  storedVerdicts,
  TIDY,
  WAIT,
} from '../verify/shop.ts';

test.each(['claude-code', 'gemini-cli'] as const)(
  '11: on %s a check that always fails sends the agent back once, and one that cannot run is Inconclusive',
  async (host) => {
    const shop = await openShop({ checks: { test: 'sh -c "$HOME/lint"' } });
    await shop.world.run([
      'sh',
      '-c',
      'printf "#!/bin/sh\\necho broken; exit 1" > "$HOME/lint"; chmod +x "$HOME/lint"',
    ]);
    const session = await startTurn(shop, host);
    await session.perform(TIDY);
    const first = await session.stop();
    expect(first.refused).toBe(true);
    expect(first.reason).toContain('broken');

    if (host === 'gemini-cli') await session.prompt(first.reason);
    await session.perform(write('tax.mjs', 'export const tax = 1;\n'));
    const second = await session.stop('Done.', { stop_hook_active: false });
    expect(second.refused).toBe(false);
    expect(second.notice).toContain('Needs your attention');
    expect(storedVerdicts(shop)[0]?.files.map(({ path }) => path)).toEqual(['cart.mjs', 'tax.mjs']);

    shop.world.home.remove('lint');
    await session.prompt('Go on.');
    await session.perform(write('tax.mjs', 'export const tax = 2;\n'));
    const third = await session.stop();
    expect(third.refused).toBe(false);
    expect(third.notice).toMatch(/Inconclusive\n\? test: its program was not found/);
  },
);

test("12: a session is not sent back for another's failure, whether it only reads or edits something else", async () => {
  const shop = await openShop();
  const [breaker, other] = [await startTurn(shop), await startTurn(shop)];
  await breaker.perform(BREAK);
  await other.perform(read('cart.mjs'));
  expect((await other.stop()).stdout).toBe('');

  await other.prompt('Add tax.');
  await other.perform(write('tax.mjs', 'export const tax = 1;\n'));
  const reply = await other.stop();
  expect(reply.refused).toBe(false);
  expect(reply.notice).toContain('known from before the turn');
  expect((await breaker.stop()).refused).toBe(true);
});

test('13: a pass turns stale with a later edit, and a skip is named on this verdict and the next', async () => {
  const shop = await openShop();
  vi.stubEnv('HOME', shop.world.home.root);
  const session = await startTurn(shop);
  await session.perform(TIDY);
  expect((await session.stop()).notice).toContain('Safe to merge');
  expect(await checkFreshness(listVerdicts()[0]!)).toEqual({ fresh: true });

  await session.prompt('More.');
  await session.perform(replace('cart.mjs', 'b + a', 'b - a'));
  expect(await checkFreshness(listVerdicts()[0]!)).toEqual({ fresh: false, cause: 'cart.mjs changed afterwards' });
  expect(listVerdicts()[0]?.word).toBe('Inconclusive');

  expect((await session.stop()).refused).toBe(true);
  await session.perform(run("sed -i 's/^test(/test.skip(/' cart.test.mjs"));
  const skipped = /Needs your attention\n✗ weakened checks: cart.test.mjs: a test is skipped: test.skip\('adds prices'/;
  expect((await session.stop()).notice).toMatch(skipped);

  shop.commit();
  const next = await startTurn(shop);
  await next.perform(write('README.md', '# Shop\n'));
  const later = await next.stop();
  expect(later.notice).toMatch(skipped);
  expect(later.refused).toBe(false);
});

test(
  '14: eight sessions stop together; two runs go at a time, and an identical tree runs once',
  { timeout: 180_000 },
  async () => {
    const guard = 'mkdir "$HOME/a" 2>/dev/null && p=a || { mkdir "$HOME/b" && p=b; } || exit 1';
    const shop = await openShop({ checks: { test: `${guard}; ${COUNT_RUN}; ${WAIT}; rmdir "$HOME/$p"` } });
    const sessions = await Promise.all(
      [0, 0, 1, 2, 3, 4, 5, 6].map(async (tax, at) => {
        const session = await startTurn(shop.worktree(`w${at}`));
        await session.perform(write('tax.mjs', `export const tax = ${tax};\n`));
        return session;
      }),
    );
    const replies = Promise.all(sessions.map((session) => session.stop()));
    const isWaiting = () =>
      storedVerdicts(shop).filter(({ items }) => items.some(({ name }) => name === 'secrets' || name === 'test'));
    await waitUntil(
      () => isWaiting().length === 8 && countRuns(shop) === 2,
      () => `${countRuns(shop)} runs began`,
      90_000,
    );
    release(shop);
    expect((await replies).map(({ notice }) => notice?.includes('Safe to merge'))).toEqual(Array(8).fill(true));
    expect(countRuns(shop)).toBe(7);
    expect((await awaitVerdict(shop)).word).toBe('Safe to merge');
  },
);
