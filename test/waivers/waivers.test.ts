import { expect, test } from 'vitest';
import { readLedger } from '../../src/ledger/ledger.ts';
import { clearGates, loadFramework, PAQAD } from '../support/cleared.ts';
import { createWorld, openDashboard, run, startSession, write, type Dashboard } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const waiverRows = (root: string) => readLedger(root).filter(({ type }) => type === 'waiver');

async function waiveLastRefusal(dashboard: Dashboard, gate: string) {
  await dashboard.waitFor(/shop +refused/);
  dashboard.press('w');
  await dashboard.waitFor('Outcome', new RegExp(`Gate +│\\n│ ${gate}`));
  await dashboard.answerInWords('w', 'hotfix');
  await dashboard.waitFor('Waived');
}

async function dirtyProject(config = {}) {
  const project = await onboardedProject(createWorld(), { files: { 'src/a.js': 'one\n' }, config });
  project.write({ 'src/a.js': 'my work\n' });
  return project;
}

test('a refusal waived after the fact passes for that change only, with a ledger row, and the agent is told', async () => {
  const project = await onboardedProject(createWorld());
  const agent = await startSession(project);
  await loadFramework(agent);
  expect((await agent.write('src/a.js', 'x\n')).refused).toBe(true);

  await waiveLastRefusal(await openDashboard(project), 'stages');
  expect(waiverRows(project.root)).toMatchObject([{ gate: 'stages', why: 'hotfix', host: 'claude-code' }]);
  expect((await agent.prompt()).context).toContain('the user waived');
  expect((await agent.perform(write('src/b.js', 'x\n'))).refused).toBe(false);

  const other = await startSession(project);
  expect((await other.write('src/c.js', 'x\n')).reason).toContain('not recorded');
  await agent.perform(run(`${PAQAD} stage start planning --title Next`));
  expect((await agent.write('src/b.js', 'x\n')).refused).toBe(true);
});

test('a blocked command that is waived after the fact goes ahead once', async () => {
  const project = await dirtyProject();
  const agent = await startSession(project, 'codex-cli');
  await clearGates(agent);
  expect((await agent.shell('git reset --hard')).refused).toBe(true);
  const dashboard = await openDashboard(project);
  await waiveLastRefusal(dashboard, 'guard');
  await dashboard.quit();

  expect((await agent.shell('git reset --hard && echo other')).refused).toBe(true);
  expect((await agent.shell('git reset --hard')).refused).toBe(false);
  expect((await agent.shell('git reset --hard')).refused).toBe(true);
});

test('a held block takes w, not y, and leaves a ledger row', async () => {
  const project = await dirtyProject();
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  await clearGates(agent);
  const reset = agent.shell('git reset --hard');
  await dashboard.answer('y');
  await dashboard.waitFor('nothing here for y');
  expect(reset.held).toBe(true);
  await dashboard.answer('w');
  expect((await reset).refused).toBe(false);
  expect(waiverRows(project.root)).toMatchObject([{ summary: 'guard: git reset --hard' }]);
});

test('with waivers=off a block is refused at once, and nothing offers a waiver', async () => {
  const project = await dirtyProject({ waivers: 'off' });
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  await clearGates(agent);
  expect((await agent.shell('git reset --hard')).reason).toContain('does not let an agent');
  await dashboard.waitFor(/shop +refused/);
  dashboard.press('w');
  await dashboard.waitFor('nothing here to waive');
});
