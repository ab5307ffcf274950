import { expect, test } from 'vitest';
import { createWorld, openDashboard, startSession, Tmux } from '../support/index.ts';
import { attachTo, openDashboardInPane, startSessionInPane, waitUntilShown } from '../support/panes.ts';

async function setUp() {
  const world = createWorld();
  const [project, tmux] = [world.project(), new Tmux(world)];
  const [board, work] = [tmux.openPane(), tmux.openPane()];
  tmux.run('split-window', '-t', work.id, 'sh');
  tmux.run('new-window', '-t', tmux.run('display-message', '-p', '-t', work.id, '#{session_id}:'), 'sh');
  const client = await attachTo(world, board);
  await openDashboardInPane(board);
  return { project, board, work, client, agent: await startSessionInPane(project, work) };
}

test("g goes to the selected session's pane in another window and session, also from its page", async () => {
  const { board, work, client } = await setUp();
  await client.waitFor('g go to pane');
  client.press('g');
  await waitUntilShown(work);

  board.tmux.run('switch-client', '-t', board.id);
  board.press('i');
  await client.waitFor('idle for', 'g go to pane');
  client.press('g');
  await waitUntilShown(work);
});

test("g hands back a hold that hides the host's prompt, and keeps one that does not", async () => {
  const { board, work, client, agent } = await setUp();
  void agent.permission('npm test');
  await board.waitFor('npm test', '1 waiting');
  agent.fields = { agent_id: 'a1', agent_type: 'Explore' };
  const hidden = agent.permission('npm run lint');
  await board.waitFor('2 waiting');
  client.press('g');
  await waitUntilShown(work);
  expect((await hidden).decision).toBe('none');
  await board.waitFor(/Permission[^]*npm test/, /handed back.*npm run lint/);
});

test.each([
  ['outside tmux', false, 'Going to a pane needs tmux'],
  ['on another server', true, 'That session is on another tmux server.'],
])('%s, g leaves the footer and says why', async (_, inTmux, reason) => {
  const world = createWorld();
  const project = world.project();
  await startSession(project, 'claude-code', { env: { TMUX: `${world.path('one')},1,0`, TMUX_PANE: '%1' } });
  const env = inTmux ? { TMUX: `${world.path('two')},1,0`, TMUX_PANE: '%1' } : {};
  const dashboard = await openDashboard(project, { env });
  await dashboard.waitFor('i inspect');
  expect(dashboard.footer()).not.toContain('go to pane');
  dashboard.press('g');
  await dashboard.waitFor(reason);
});
