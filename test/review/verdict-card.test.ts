import { expect, test } from 'vitest';
import { saveVerdict } from '../../src/verify/records.ts';
import { clearGates } from '../support/cleared.ts';
import { createWorld, openDashboard, startSession, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { FAILED, inHome, PASSED, storeVerdict } from '../support/stored-verdicts.ts';

const CHANGE = { 'src/cart.ts': 'export const total = 4;\n', 'src/tax.ts': 'export const tax = 1;\n' };

async function start({ config = {}, columns = 80, rows = 40 } = {}) {
  const project = await onboardedProject(createWorld(), {
    files: { 'src/cart.ts': 'export const total = 3;\n' },
    config,
  });
  const session = await startSession(project, 'claude-code');
  return { project, session, dashboard: await openDashboard(project, { columns, rows }) };
}

function waitForSettledPass(dashboard) {
  return dashboard.until(
    () => dashboard.footer().startsWith('y accept'),
    'a card that has been compared and takes keys',
  );
}

test('a red card shows its word, its failure first and the way to the review in 40 by 15', async () => {
  const { session, dashboard } = await start({ columns: 40, rows: 15 });
  await storeVerdict(session, CHANGE, { items: [{ ...PASSED, name: 'lint' }, FAILED] });
  await dashboard.waitForCard('Verdict', 'Needs your attention', /✗ test 1.2s +exit code 1.*\n.*✓ lint/, 'v review');
  await dashboard.waitFor('1 waiting', 'expected 3, got 4');
  dashboard.press('G');
  await dashboard.waitFor('include tax', 'M src/cart.ts  uncommitted', 'A src/tax.ts');
});

test('progress keeps the scroll and the keys, and a killed run ends Inconclusive', async () => {
  const { project, session, dashboard } = await start({ columns: 45, rows: 15 });
  const running = { ...PASSED, status: 'running', durationMs: undefined, startedAt: Date.now() };
  const fields = { finishedAt: undefined, runnerPid: session.pid, items: [running] };
  const verdict = await storeVerdict(session, CHANGE, fields);
  await dashboard.waitForCard('Verdict', '▸ Checking', /▸ test \d+s +running/);
  expect(dashboard.footer()).not.toContain('accept');
  dashboard.press('j');
  await dashboard.waitFor('↑ 1');
  await inHome(project, () => saveVerdict({ ...verdict, items: [PASSED, { ...running, name: 'lint' }] }));
  await dashboard.waitFor('✓ test', '▸ lint', '↑ 1');
  expect(dashboard.screen()).not.toContain('Safe to merge');
  await session.kill();
  await dashboard.waitFor('? Inconclusive', 'the run was stopped');
});

test('a green card does not wait, survives a restart, and opens again from the session once accepted', async () => {
  const { project, session, dashboard: first } = await start();
  await storeVerdict(session, CHANGE);
  await first.waitForCard('Verdict', 'Safe to merge');
  expect(first.header()).not.toMatch(/[1-9] waiting/);
  await first.quit();
  const dashboard = await openDashboard(project);
  await dashboard.waitForCard('Verdict', 'Safe to merge', 'y accept');
  await dashboard.answer('y');
  await dashboard.waitForNoCard();
  await dashboard.waitFor(/shop +claude.*✓ Safe to merge/);
  dashboard.press('i');
  await dashboard.waitFor('Review 2 files');
  dashboard.press('Enter');
  await dashboard.waitFor('Accepted at', 'Changed files');
  dashboard.press('v');
  await dashboard.waitFor('export const total = 4');
});

test('an edit or a partial commit turns a green card stale, without calling anyone', async () => {
  const { project, session, dashboard } = await start();
  await storeVerdict(session, CHANGE);
  await dashboard.waitForCard('Verdict', 'Safe to merge');
  project.git('commit', '-m', 'Half', 'src/cart.ts');
  await dashboard.waitFor('? Stale', 'a partial commit left out src/tax.ts');
  await storeVerdict(session, { 'src/cart.ts': 'export const total = 5;\n' });
  await dashboard.waitForCard('Verdict', 'Safe to merge');
  project.write({ 'src/cart.ts': 'broken' });
  await dashboard.waitFor('? Stale', 'src/cart.ts changed afterwards');
  expect(dashboard.screen()).not.toContain('Safe to merge');
  expect(dashboard.header()).not.toMatch(/[1-9] waiting/);
});

test("an agent's later write to any file turns it stale", async () => {
  const { session, dashboard } = await start();
  await clearGates(session);
  await storeVerdict(session, CHANGE);
  await waitForSettledPass(dashboard);
  await session.perform(write('src/other.ts', ''));
  await dashboard.waitFor('src/other.ts changed afterwards');
});

test('a verdict that went stale unseen is not accepted, and is never drawn green after a restart', async () => {
  const { project, session, dashboard } = await start();
  const longAgo = { finishedAt: Date.now() - 60_000 };
  await storeVerdict(session, CHANGE, longAgo);
  await waitForSettledPass(dashboard);
  project.write({ 'src/unseen.ts': '' });
  await dashboard.answer('y');
  await dashboard.waitFor('? Stale', 'Not accepted: src/unseen.ts changed afterwards.');
  await dashboard.quit();

  await storeVerdict(session, { 'src/tax.ts': '' }, longAgo);
  project.write({ 'src/unseen.ts': 'again' });
  const restarted = await openDashboard(project);
  await restarted.waitForCard('Verdict', '? Stale');
  expect(restarted.raw).not.toContain('Safe to merge');
});

test('auto mode raises a card only for a verdict that is not green, and the newer replaces the older', async () => {
  const { project, session, dashboard } = await start();
  await project.world.paqad(['mode', 'auto'], { cwd: project.root });
  await dashboard.until(() => dashboard.header().includes('auto'), 'auto mode');
  await storeVerdict(session, CHANGE, { items: [FAILED] });
  await dashboard.waitForCard('Verdict', 'Needs your attention');
  await storeVerdict(session, { 'src/cart.ts': 'export const total = 5;\n' });
  await dashboard.waitFor('✓ Safe to merge');
  await dashboard.waitForNoCard();
});

test("sending back gives the agent the person's words and the failure", async () => {
  const { session, dashboard } = await start();
  await storeVerdict(session, CHANGE, { items: [FAILED] });
  await dashboard.waitForCard('Verdict');
  await dashboard.refuse('keep the old rounding');
  await dashboard.waitForNoCard();
  expect((await session.prompt()).context).toMatch(/keep the old rounding[^]*expected 3, got 4/);
});

test('a waived failure keeps its word', async () => {
  const { session, dashboard } = await start({ columns: 100 });
  await storeVerdict(session, CHANGE, { items: [FAILED] });
  await dashboard.waitForCard('Verdict');
  await dashboard.answerInWords('w', 'flaky');
  await dashboard.waitForNoCard();
  await dashboard.waitFor('✗ Needs your attention, waived');
});

test('with waivers off there is no key to waive', async () => {
  const { session, dashboard } = await start({ config: { waivers: 'off' } });
  await storeVerdict(session, CHANGE, { items: [FAILED] });
  await dashboard.waitForCard('Verdict', 'n send back');
  expect(dashboard.footer()).not.toContain('waive');
});

test('undo from the card restores the files and ends the card', async () => {
  const { project, session, dashboard } = await start();
  await storeVerdict(session, CHANGE, { items: [FAILED] });
  await dashboard.waitForCard('Verdict');
  dashboard.press('u');
  await dashboard.waitFor('Undo the turn: 2 files');
  await dashboard.answer('y');
  await dashboard.waitFor('restored src/cart.ts');
  expect(project.read('src/cart.ts')).toBe('export const total = 3;\n');
  dashboard.press('q');
  await dashboard.waitFor('1 session', 'stale');
  expect(dashboard.card()).toBe('');
});

test('a green card gives way to one that waits', async () => {
  const { session, dashboard } = await start();
  await storeVerdict(session, CHANGE);
  await dashboard.waitForCard('Verdict', 'Safe to merge');
  void session.permission('npm install left-pad');
  await dashboard.waitForCard('Permission', '1 of 2');
});
