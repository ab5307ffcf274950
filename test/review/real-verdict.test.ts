import { expect, test } from 'vitest';
import { openDashboard } from '../support/index.ts';
import { BREAK, COUNT_RUN, countRuns, FIX, openShop, release, startTurn, WAIT } from '../verify/shop.ts';

test("a turn's card goes from running to red to Safe to merge, then stale, and r checks again", async () => {
  const shop = await openShop({ checks: { test: `${COUNT_RUN}; ${WAIT}; node --test-reporter=tap cart.test.mjs` } });
  const dashboard = await openDashboard(shop, { columns: 45, rows: 40 });
  const session = await startTurn(shop);
  await session.perform(BREAK);
  const stopped = session.stop();
  await dashboard.waitForCard('Verdict', '▸ Checking', /▸ test \d+s/);
  release(shop);
  await stopped;
  await dashboard.waitForCard('Verdict', '✗ Needs your attention', 'Sent back to the agent', '0 waiting');
  await dashboard.waitFor('not ok 1 - adds prices', 'actual: -1');

  await session.perform(FIX);
  await session.stop();
  await dashboard.waitForCard('Verdict', '✓ Safe to merge', 'M cart.mjs');
  shop.write({ 'cart.mjs': 'export const total = (first, second) => first + second;\n' });
  await dashboard.waitFor('? Stale');
  const runs = countRuns(shop);
  await dashboard.answer('r');
  await dashboard.waitForCard('Verdict', '✓ Safe to merge');
  expect(countRuns(shop)).toBe(runs + 1);
  dashboard.press('v');
  await dashboard.waitFor('first + second');
});
