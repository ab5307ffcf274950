import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, openDashboard, paqadCommand, startSession, Terminal } from '../support/index.ts';

const SOCKET = '.local/state/paqad/tui.sock';

async function expectToAnswer(project, dashboard, options?) {
  const request = (await startSession(project, 'claude-code', options)).permission('npm test');
  await dashboard.waitForCard('Permission', 'npm test');
  await dashboard.answer('y');
  expect((await request).decision).toBe('allowed');
}

test('a second dashboard never takes over a live socket', async () => {
  const project = createWorld().project();
  const first = await openDashboard(project);
  const second = new Terminal(project.world, paqadCommand('tui'));
  expect((await second.exited).exitCode).toBe(1);
  expect(second.screen()).toContain('Another paqad dashboard is running');
  await expectToAnswer(project, first);
});

test('the socket of a killed dashboard is replaced, by one that only its user can reach', async () => {
  const project = createWorld().project();
  await (await openDashboard(project)).kill();
  await expectToAnswer(project, await openDashboard(project));
  expect(statSync(project.world.home.path(SOCKET)).mode & 0o777).toBe(0o600);
  expect(statSync(project.world.home.path(SOCKET, '..')).mode & 0o777).toBe(0o700);
});

test('hooks find the dashboard from a very long home, without its XDG variables', async () => {
  const project = createWorld({ homeName: 'h'.repeat(150) }).project();
  const dashboard = await openDashboard(project, {
    env: { XDG_RUNTIME_DIR: project.root, XDG_STATE_HOME: project.root },
  });
  await expectToAnswer(project, dashboard, { env: { TMPDIR: undefined } });
  await dashboard.quit();
});

test('the dashboard listens again after its state folder is deleted', async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  project.world.home.remove('.local');
  await expect.poll(() => statSync(project.world.home.path(SOCKET), { throwIfNoEntry: false })).toBeDefined();
  await expectToAnswer(project, dashboard);
});

test('a PAQAD_SOCKET that names a file is refused, and the file is kept', async () => {
  const project = createWorld().project();
  const terminal = new Terminal(project.world, paqadCommand('tui'), {
    env: { PAQAD_SOCKET: project.path('README.md') },
  });
  await terminal.waitFor('is not a socket');
  expect(project.read('README.md')).toBe('# shop\n');
});
