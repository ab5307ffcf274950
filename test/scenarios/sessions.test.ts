import { expect, test } from 'vitest';
import { createWorld, openDashboard, startSession } from '../support/index.ts';

test('a killed agent ends, a silent one stays, /clear keeps one row, and Esc ends the work', async () => {
  const world = createWorld();
  const [killed, silent, cleared, escaped] = await Promise.all(
    ['killed', 'silent', 'cleared', 'escaped'].map((name) => startSession(world.project(name))),
  );
  for (const agent of [killed!, silent!, escaped!]) {
    await agent.prompt();
    await agent.shell('npm test');
  }
  const dashboard = await openDashboard(world);
  await dashboard.waitFor('4 sessions', /killed +claude +npm test/);

  await Promise.all([killed!.kill(), cleared!.clear(), escaped!.interrupt()]);
  await dashboard.waitFor('3 sessions', /killed +claude +ended/, /silent +claude +npm test/, /escaped +claude +idle/);
  expect(dashboard.screen().match(/cleared/g)).toHaveLength(1);
});

test('the card of a killed agent retires and its hook ends', async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  const request = agent.permission('npm test');
  await dashboard.waitForCard('Permission');
  await agent.kill();
  await request;
  await dashboard.waitFor('0 waiting', 'Retired');
});

test('a session shows its worktree, branch, subagents and what is enforced', async () => {
  const project = createWorld().project().worktree('fix-7');
  const agent = await startSession(project, 'codex-cli');
  await agent.send({ hook_event_name: 'SubagentStart', agent_id: 'a1', agent_type: 'default' });
  const dashboard = await openDashboard(project, { columns: 60 });
  await dashboard.waitFor(/shop\/shop-fix-7 +codex +working/, 'inbox only · fix-7 · 1 subagent');
});

test('status reports sessions and waits with the dashboard closed', async () => {
  const project = createWorld().project();
  const agent = await startSession(project);
  await agent.permission('deploy --token=abcdef123456');
  expect(JSON.parse((await project.paqad(['status', '--json'])).stdout)).toMatchObject({
    sessions: [{ project: 'shop', branch: 'main', host: 'claude-code', state: 'waiting' }],
    waiting: [{ kind: 'permission', summary: 'deploy --token=****', where: 'own window' }],
  });
  await agent.afterTool();
  expect((await project.paqad(['status'])).stdout).toMatch(/^0 waiting, 1 session\n\nshop +main +claude-code/);
});
