import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { BUNDLE, createWorld, openDashboard, Pane, Tmux, waitUntil } from '../support/index.ts';
import { attachTo, listShownPanes, readFormat, startSessionInPane, waitUntilShown } from '../support/panes.ts';

const CONFIG = join(import.meta.dirname, '../../contrib/tmux.conf');

const inPane = ({ tmux, id }: Pane) => ({ TMUX: `${tmux.socket},1,0`, TMUX_PANE: id });
const listPanes = (tmux: Tmux) => tmux.run('list-panes', '-a', '-F', '#{pane_id}').split('\n');

test('--split opens one side pane from any path, and afterwards goes to it', async () => {
  const world = createWorld({ homeName: 'my home' });
  const [project, tmux] = [world.project("my #{shop}'s"), new Tmux(world)];
  cpSync(dirname(BUNDLE), world.path('a b;'), { recursive: true });
  const [work, elsewhere] = [tmux.openPane({ columns: 160 }), tmux.openPane()];
  const split = (pane: Pane) =>
    world.run([process.execPath, world.path('a b;/paqad.cjs'), 'tui', '--split'], {
      cwd: project.root,
      env: inPane(pane),
    });
  expect(await split(work)).toEqual({ exitCode: 0, stdout: '', stderr: '' });
  const board = new Pane(tmux, tmux.run('list-panes', '-t', work.id, '-F', '#{pane_id}').split('\n')[1]!);
  await board.waitFor('0 waiting');
  expect(readFormat(board, '#{pane_width} #{pane_current_path}')).toBe(`53 ${project.root}`);

  const before = listPanes(tmux);
  await attachTo(world, elsewhere);
  expect((await split(elsewhere)).exitCode).toBe(0);
  expect([listShownPanes(tmux), listPanes(tmux)]).toEqual([[board.id], before]);
});

test('--split says why it opens nothing: no tmux, a dashboard that fails, or one that runs elsewhere', async () => {
  const world = createWorld();
  const env = inPane(new Tmux(world).openPane());
  const explain = async (extra = {}) => (await world.paqad(['tui', '--split'], { env: extra })).stderr;
  expect(await explain()).toMatch(/not inside tmux/);
  world.write({ taken: '' });
  expect(await explain({ ...env, PAQAD_SOCKET: world.path('taken') })).toMatch(/closed as it started/);
  await openDashboard(world);
  expect(await explain(env)).toMatch(/A dashboard is running \(process \d+\)/);
});

test("contrib's config gives a status segment, a popup and a split key", async () => {
  const world = createWorld({ homeName: 'my home' });
  const [project, tmux] = [world.project('my shop'), new Tmux(world)];
  expect((await world.paqad(['install', '--providers', 'claude-code'])).exitCode).toBe(0);
  tmux.run('source-file', CONFIG);
  tmux.run('source-file', CONFIG);
  expect(tmux.run('show-options', '-gv', 'status-right').match(/paqad status/g)).toHaveLength(1);
  const [shell, work] = [tmux.openPane({ cwd: project.root }), tmux.openPane()];
  const client = await attachTo(world, shell);
  await (await startSessionInPane(project, work)).permission('echo "#(date)"');
  await client.waitFor('paqad: 1 waiting');

  client.press('Ctrl+B', 'A');
  await client.waitFor('g go to pane');
  client.press('g');
  await waitUntilShown(work);
  await client.waitForGone('┌');

  tmux.run('switch-client', '-t', shell.id);
  client.press('Ctrl+B', 'a');
  await client.waitFor('g go to pane');
  const board = new Pane(tmux, listShownPanes(tmux)[0]!);
  expect(readFormat(board, '#{pane_current_path}')).toBe(project.root);
  client.press('g');
  await waitUntilShown(work);
  client.press('Ctrl+B', 'A');
  await waitUntil(
    () => listShownPanes(tmux)[0] === board.id,
    () => `the popup key to go to the dashboard:\n${client.screen()}`,
  );
});
