import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { clearGates } from '../support/cleared.ts';
import { createWorld, openDashboard, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

async function stepProject() {
  const project = createWorld().project();
  await project.paqad(['mode', 'step']);
  return project;
}

describe.each(HOST_IDS)('a step on %s', (host) => {
  test('follows the usual flow while the dashboard is closed', async () => {
    const agent = await startSession(await stepProject(), host);
    expect(await agent.write('a.js', 'x\n')).toMatchObject({ stdout: '', exitCode: 0 });
  });

  test('is refused at the deadline, in words that blame no person', async () => {
    const project = await stepProject();
    await openDashboard(project);
    const reply = await (await startSession(project, host, { deadlineSecs: 1 })).write('a.js', 'x\n');
    expect(reply.refused).toBe(true);
    expect(reply.reason).toMatch(/deadline.*Nobody has refused it: try again shortly/);
  });

  test('is refused when the dashboard is killed', async () => {
    const project = await stepProject();
    const dashboard = await openDashboard(project);
    const edit = (await startSession(project, host)).write('a.js', 'x\n');
    await dashboard.waitForCard('Step');
    await dashboard.kill();
    expect(await edit).toMatchObject({ refused: true, reason: expect.stringContaining('try again shortly') });
  });
});

test("a permission goes to the host's own prompt at the deadline", async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  const agent = await startSession(project, 'codex-cli', { deadlineSecs: 1 });
  expect((await agent.permission('npm test')).stdout).toBe('');
  await dashboard.waitFor('waits in its own window');
});

test("Codex's holds are refused when its turn ends, and its next turn is told", async () => {
  const project = await stepProject();
  const dashboard = await openDashboard(project);
  const agent = await startSession(project, 'codex-cli');
  const edit = agent.write('a.js', 'x\n');
  await dashboard.waitForCard('Step');
  await agent.stop();
  expect(await edit).toMatchObject({ refused: true, context: expect.stringContaining('the turn ended') });
  expect((await agent.prompt()).context).toContain('a.js');
});

test("step mode lets Claude's plan file through", async () => {
  const project = await stepProject();
  await openDashboard(project);
  const agent = await startSession(project, 'claude-code', { deadlineSecs: 1 });
  expect((await agent.write(project.world.home.path('.claude/plans/a.md'), '# Plan\n')).stdout).toBe('');
});

test('a permission is not granted for a command that became destructive while it waited', async () => {
  const project = await onboardedProject(createWorld());
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  await clearGates(agent);
  const reset = agent.permission('git reset --hard');
  await dashboard.waitForCard('Permission');
  project.write({ 'README.md': 'my work\n' });
  await dashboard.answer('y');
  expect(await reset).toMatchObject({ refused: true, reason: expect.stringContaining('Discards uncommitted work') });
});

test('a permission follows a waived guard without being stopped again', async () => {
  const project = await onboardedProject(createWorld());
  project.write({ 'README.md': 'my work\n' });
  const dashboard = await openDashboard(project);
  const agent = await startSession(project, 'codex-cli');
  await clearGates(agent);
  const reset = agent.permission('git reset --hard');
  await dashboard.answer('w');
  await dashboard.waitForCard('Permission');
  await dashboard.answer('y');
  expect((await reset).decision).toBe('allowed');
});
