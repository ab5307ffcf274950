import { expect, test } from 'vitest';
import { readWaiter } from '../../src/messages/bell.ts';
import { createWorld, openDashboard, startSession, waitUntil, type FakeSession } from '../support/index.ts';
import { asUserOf, talk } from '../support/messages.ts';
import { onboardedProject } from '../support/onboarded.ts';

function startWaiter({ project, id, pid }: FakeSession, attended = '1') {
  const input = JSON.stringify({ hook_event_name: 'Stop', session_id: id, cwd: project.root });
  const env = { CLAUDE_PID: String(pid), CLAUDE_CODE_SESSION_ATTENDED: attended };
  return project.world.paqad(['hook', 'claude-code', '--wake'], { cwd: project.root, env, input });
}

function waitForWaiter({ project, pid }: FakeSession) {
  return waitUntil(
    () => asUserOf(project.world, () => readWaiter(pid)),
    () => 'waited for the background hook',
  );
}

test('a newer background hook ends the older, also across /clear, and a message ends it with code 2', async () => {
  const shop = await onboardedProject(createWorld());
  const session = await startSession(shop);
  const older = startWaiter(session);
  await waitForWaiter(session);
  await session.clear();
  const newer = startWaiter(session);
  expect(await older).toMatchObject({ exitCode: 0, stderr: '' });
  await talk(await openDashboard(shop), 'Use cents.');
  expect(await newer).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('from the dashboard') });
});

test('the background hook ends when its agent is killed', async () => {
  const session = await startSession(await onboardedProject(createWorld()));
  const waiter = startWaiter(session);
  await waitForWaiter(session);
  await session.kill();
  expect((await waiter).exitCode).toBe(0);
});

test('it does not wait in print mode, or with no dashboard in a project that is not onboarded', async () => {
  const world = createWorld();
  const printing = await startSession(await onboardedProject(world));
  expect((await startWaiter(printing, '0')).exitCode).toBe(0);
  expect((await startWaiter(await startSession(world.project('api')))).exitCode).toBe(0);
});
