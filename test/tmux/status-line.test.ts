import { expect, test } from 'vitest';
import { dropPacket } from '../support/decisions.ts';
import { createWorld, openDashboard, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

test('the count and the list are those of the dashboard, open, closed or killed', async () => {
  const world = createWorld();
  const project = await onboardedProject(world);
  const count = async () => (await world.paqad(['status', '--tmux'])).stdout;
  const list = async () => JSON.parse((await world.paqad(['status', '--json'])).stdout).waiting;
  expect(await count()).toBe('');

  await startSession(project);
  dropPacket(project, 'D-1');
  await (await startSession(world.project('api'))).permission('echo "#(date) #{pid}"');
  expect(await count()).toBe('paqad: 2 waiting');
  const whileClosed = await list();

  const dashboard = await openDashboard(world);
  await dashboard.waitFor('2 waiting');
  expect(await list()).toEqual(expect.arrayContaining(whileClosed));
  void world.paqad(['ask', 'Deploy with token=abcdef123456?']);
  await dashboard.waitFor('3 waiting');
  expect(await count()).toBe('paqad: 3 waiting');
  expect(await list()).toContainEqual(expect.objectContaining({ kind: 'ask', summary: 'Deploy with token=****' }));

  await dashboard.kill();
  expect(await count()).toBe('paqad: 2 waiting');
});
