import { expect, onTestFinished, test, vi } from 'vitest';
import { markVerdict, saveVerdict } from '../../src/verify/records.ts';
import { decideWord } from '../../src/verify/verdict.ts';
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

test('open or closed, a red verdict waits until it is accepted, and a green one never does', async () => {
  const world = createWorld();
  const { root } = world.project();
  vi.stubEnv('HOME', world.home.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const [red] = (['fail', 'pass'] as const).map((status) => {
    const session = {
      key: `claude-code-${status}`,
      host: 'claude-code',
      root,
      project: 'shop',
      enforcement: 'full',
    } as const;
    const items = [{ kind: 'check', name: 'test', status }] as const;
    const times = { startedAt: Date.now(), finishedAt: Date.now() };
    const verdict = {
      id: status,
      word: decideWord(items),
      root,
      session,
      files: [],
      carried: [],
      message: '',
      items,
      ...times,
    };
    saveVerdict(verdict);
    return verdict;
  });
  expect((await world.paqad(['status', '--tmux'])).stdout).toBe('paqad: 1 waiting');
  expect((await world.paqad(['status'])).stdout).toMatch(/shop +verdict .*Needs your attention/);
  const dashboard = await openDashboard(world);
  await dashboard.waitFor('1 waiting', 'of 2');
  expect((await world.paqad(['status'])).stdout).toMatch(/^1 waiting[^]*shop +verdict .*Needs your attention/);
  await dashboard.quit();
  markVerdict(red!, { acceptedAt: Date.now() });
  expect((await world.paqad(['status', '--tmux'])).stdout).toBe('');
});

test('with the dashboard closed, a closing question waits until the next prompt', async () => {
  const world = createWorld();
  const session = await startSession(await onboardedProject(world));
  await session.prompt();
  await session.stop('Shall I round up or down?');
  expect((await world.paqad(['status'])).stdout).toMatch(/^1 waiting[^]*shop +asks .*Shall I round up or down\?/);
  await session.prompt('Up.');
  expect((await world.paqad(['status', '--tmux'])).stdout).toBe('');
});
