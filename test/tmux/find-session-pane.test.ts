import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findSessionPane } from '../../src/tmux/find-session-pane.ts';
import { runTmux } from '../../src/tmux/run-tmux.ts';
import { createWorld, Tmux, type Pane } from '../support/index.ts';
import { readFormat, refInPane } from '../support/panes.ts';

async function startIn(pane: Pane, shell = 'sh', args = '') {
  pane.type(`${shell} -c 'echo "pid $$."; read line' ${args}\n`);
  await pane.waitFor(/pid \d+\./);
  return Number(/pid (\d+)\./.exec(pane.screen())![1]);
}

test('a pane counts only while the agent runs under it, whatever was recorded', async () => {
  const world = createWorld();
  const [project, tmux] = [world.project(), new Tmux(world)];
  const [real, recorded] = [tmux.openPane(), tmux.openPane()];
  const ref = refInPane(project, recorded, await startIn(real));
  expect((await findSessionPane(ref)).pane).toEqual({
    socket: tmux.socket,
    id: real.id,
    inFront: true,
    byFolder: false,
  });
  expect((await findSessionPane({ ...ref, pid: process.pid })).unknown).toMatch(/runs in no pane/);

  real.press('C-z');
  await real.waitFor(/Stopped/);
  expect((await findSessionPane(ref)).pane).toMatchObject({ id: real.id, inFront: false });
  process.kill(ref.pid!, 'SIGKILL');
  real.type('wait; echo "gone $?"\n');
  await real.waitFor(/gone \d/);
  expect((await findSessionPane(ref)).unknown).toMatch(/has ended/);
});

test("a session of Codex's daemon has a pane only while one Codex window can be it", async () => {
  const world = createWorld();
  const [project, other, tmux] = [world.project(), world.project('api'), new Tmux(world)];
  const codex = world.path('codex');
  symlinkSync('/bin/bash', codex);
  const first = tmux.openPane({ cwd: other.root });
  const ref = {
    ...refInPane(project, first, await startIn(first, codex, 'app-server'), 'codex-cli'),
    sharedProcess: true,
  };
  await startIn(tmux.openPane({ cwd: other.root }), codex);
  await startIn(tmux.openPane({ cwd: project.root }), codex, '--no-daemon');
  expect((await findSessionPane(ref)).unknown).toMatch(/no Codex window/);

  const window = tmux.openPane({ cwd: project.root });
  await startIn(window, codex);
  expect((await findSessionPane(ref)).pane).toMatchObject({ id: window.id, byFolder: true });
  await startIn(tmux.openPane({ cwd: project.root }), codex);
  expect((await findSessionPane(ref)).unknown).toMatch(/several Codex windows/);
});

test('an argument never becomes a second command, and a server that hangs is given up on', async () => {
  const tmux = new Tmux(createWorld());
  for (const text of [';', 'a;', 'a\\;']) {
    await runTmux(tmux.socket, ['set-buffer', text]);
    expect(tmux.run('show-buffer')).toBe(text);
  }
  const server = Number(readFormat(tmux.openPane(), '#{pid}'));
  process.kill(server, 'SIGSTOP');
  const answer = runTmux(tmux.socket, ['list-panes']).finally(() => process.kill(server, 'SIGCONT'));
  await expect(answer).rejects.toThrow('tmux does not answer.');
});
