import { expect, test } from 'vitest';
import { createWorld, openDashboard, startSession, type Dashboard } from '../support/index.ts';

async function remember(dashboard: Dashboard, scope: string) {
  await dashboard.answer('a');
  await dashboard.waitFor(scope);
  dashboard.press(new RegExp(`(\\d) ${scope}`).exec(dashboard.screen())![1]!);
}

test('remembered read-only commands pass and are logged; with a write appended the card marks the write', async () => {
  const project = createWorld().project('shop', { 'pkg/a.js': '' });
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  const first = agent.permission('git log');
  await remember(dashboard, 'repository: all read-only');
  expect((await first).decision).toBe('allowed');

  const reads = 'cd pkg && git status && git log -3 | head';
  expect((await agent.permission(reads)).decision).toBe('allowed');
  await dashboard.waitFor(/allowed +cd pkg && git status/);

  const write = agent.permission(`${reads} && touch made.txt`);
  await dashboard.waitForCard('Permission', 'The marked part');
  const row = dashboard.lines().findIndex((line) => line.includes('│ $ cd pkg'));
  const isMarked = (word: string) =>
    Boolean(
      dashboard.emulator.buffer.active.getLine(row)!.getCell(dashboard.lines()[row]!.indexOf(word))!.isUnderline(),
    );
  expect([isMarked('status'), isMarked('touch')]).toEqual([false, true]);
  expect(write.held).toBe(true);

  const question = agent.question({ text: 'Which?', options: ['a', 'b'] });
  await dashboard.waitFor('2 waiting');
  expect(question.held).toBe(true);
});

test('an approval for the repository holds in a sibling worktree, not in another repository, until revoked', async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  const first = (await startSession(project)).permission('npm test');
  await remember(dashboard, 'repository: exactly');
  await first;

  const sibling = await startSession(project.worktree('fix-7'), 'codex-cli');
  expect((await sibling.permission('npm test')).decision).toBe('allowed');
  void (await startSession(project.world.project('api'))).permission('npm test');
  await dashboard.waitForCard('Permission · api');

  const { approvals } = JSON.parse((await project.paqad(['approvals', '--json'])).stdout);
  expect(approvals).toMatchObject([{ project: 'shop', scope: 'repository', covers: 'npm test' }]);
  await project.paqad(['approvals', 'revoke', approvals[0].id]);
  void sibling.permission('npm test');
  await dashboard.waitFor('2 waiting');
});

test('an approval for a session holds for no other, and the dashboard revokes it', async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  const first = agent.permission('npm test');
  await remember(dashboard, 'session: npm test');
  await first;
  expect((await agent.permission('npm test -- cart')).decision).toBe('allowed');
  void (await startSession(project)).permission('npm test');
  await dashboard.waitForCard('Permission');

  dashboard.press('A');
  await dashboard.waitFor('shop · session  npm test …');
  await dashboard.answer('D');
  await dashboard.waitFor('Nothing is remembered');
  expect((await project.paqad(['approvals'])).stdout).toBe('Nothing is remembered.');
});
