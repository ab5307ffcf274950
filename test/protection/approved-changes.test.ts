import { afterEach, expect, test, vi } from 'vitest';
import { isProtectedPath, wasChangeApproved } from '../../src/protection/approved-changes.ts';
import { dropPacket, PENDING, RESOLVED, smallPacket, startCleared } from '../support/decisions.ts';
import { createWorld, openDashboard, run, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const POLICY = '.paqad/configs/.config.policy';

afterEach(() => vi.unstubAllEnvs());

async function setUp() {
  const project = await onboardedProject(createWorld());
  vi.stubEnv('HOME', project.world.home.root);
  return { project, isApproved: (path: string) => wasChangeApproved(project.root, path) };
}

test('protected paths are told from their neighbours', () => {
  expect([POLICY, '.Claude/settings.json', 'app/.gemini/settings.json'].filter(isProtectedPath)).toHaveLength(3);
  expect(['.paqad/.config.md', '.claude/commands/a.md', 'x.paqad/configs'].filter(isProtectedPath)).toEqual([]);
});

test('what an allowed call leaves is approved until it changes again, and nothing beside it is', async () => {
  const { project, isApproved } = await setUp();
  const agent = await startCleared(project, 'codex-cli');
  const dashboard = await openDashboard(project);
  project.write({ '.paqad/configs/.config.app': 'waivers=off\n' });
  const edit = agent.perform(write(POLICY, 'rule_compliance=off\n'));
  await dashboard.waitForCard('Guard', "paqad's settings");
  await dashboard.answer('y');
  await edit;
  expect([POLICY, '.paqad/configs/.config.app'].map(isApproved)).toEqual([true, false]);
  project.write({ [POLICY]: 'stages_mode=off\n' });
  expect(isApproved(POLICY)).toBe(false);
});

test("a deletion is approved once the host's own prompt has let it run", async () => {
  const { project, isApproved } = await setUp();
  const agent = await startCleared(project);
  expect((await agent.perform(run(`rm ${POLICY}`))).decision).toBe('prompt');
  expect(isApproved(POLICY)).toBe(true);
  project.remove('.paqad/project-profile.yaml');
  expect(isApproved('.paqad/project-profile.yaml')).toBe(false);
});

test("paqad's own commands are approved, and a packet that a script moved is not", async () => {
  const { project, isApproved } = await setUp();
  dropPacket(project, 'D-1');
  await project.paqad(['decision', 'resolve', 'D-1', 'redis']);
  project.write({ [`${RESOLVED}/D-2.json`]: smallPacket('D-2', { chosen: 'redis' }) });
  await project.paqad(['disable']);
  expect([`${RESOLVED}/D-1.json`, `${PENDING}/D-1.json`, '.paqad/.config'].map(isApproved)).toEqual([true, true, true]);
  expect([`${RESOLVED}/D-2.json`, `${PENDING}/D-2.json`].map(isApproved)).toEqual([false, false]);
});
