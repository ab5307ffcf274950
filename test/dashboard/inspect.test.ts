import { expect, test } from 'vitest';
import { createWorld, openDashboard, startSession, tool, write } from '../support/index.ts';

async function busyDay() {
  const world = createWorld();
  const dashboard = await openDashboard(world);
  const shop = await startSession(world.project('shop'));
  const api = await startSession(world.project('api'));
  await shop.prompt('Add coupons');
  await shop.perform(write('src/coupon.js', 'x\n'));
  await shop.beforeTool(tool('Write', {}));
  const request = api.permission('npm run deploy');
  await dashboard.refuse('not on a Friday');
  await request;
  await shop.stop('Coupons are in.');
  await dashboard.waitFor(/api +refused/, /shop +claude +idle/);
  return dashboard;
}

test("a session's page has its prompt, files, outcomes and closing message", async () => {
  const dashboard = await busyDay();
  dashboard.press('Up');
  await dashboard.waitFor('›○ shop');
  dashboard.press('Enter');
  await dashboard.waitFor('Add coupons', 'src/coupon.js', 'Coupons are in.', /shop +refused/);
  expect(dashboard.screen()).not.toContain('deploy');
});

test('the history is searched and filtered, and a row opens to its gate, input and reason', async () => {
  const dashboard = await busyDay();
  dashboard.press('/');
  await dashboard.waitFor('Search:');
  dashboard.type('DEPLOY\r');
  await dashboard.waitFor('History · text: DEPLOY', 'npm run deploy');
  expect(dashboard.screen()).not.toContain('shop');
  dashboard.press('Enter');
  await dashboard.waitFor('not on a Friday');

  for (const [key, shown] of [
    ['q', 'History'],
    ['q', 'inbox only'],
    ['h', 'History'],
    ['f', 'Filter by'],
    ['2', 'Which gate?'],
  ]) {
    dashboard.press(key!);
    await dashboard.waitFor(shown!);
  }
  dashboard.press(/(\d) input/.exec(dashboard.screen())![1]!);
  await dashboard.waitFor('History · gate: input');
  expect(dashboard.screen()).not.toContain('deploy');
  dashboard.press('Enter');
  await dashboard.waitFor(/Gate\s+│\n│ input/, 'cannot be read');
});

test('the summary counts refusals by gate, and the waiting', async () => {
  const dashboard = await busyDay();
  dashboard.press('S');
  await dashboard.waitFor('input 1 ━', 'on 1 card', 'Waivers: 0');
});
