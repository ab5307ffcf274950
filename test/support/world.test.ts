import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, isRunning, Terminal } from './index.ts';

test('a world passes on nothing of the real home or environment', async () => {
  const world = createWorld();
  const { stdout } = await world.run(['sh', '-c', 'echo "$HOME ${VITEST-unset}"']);
  expect(stdout).toBe(`${world.home.root} unset`);
});

test('a worktree has the files of its checkout on its own branch', () => {
  const worktree = createWorld().project('shop', { 'src/a.ts': 'a\n' }).worktree('fix');
  expect(worktree.read('src/a.ts')).toBe('a\n');
  expect(worktree.git('branch', '--show-current')).toBe('fix');
});

test('a terminal shows what is on screen, not what has been erased', async () => {
  const terminal = new Terminal(createWorld(), ['sh', '-c', 'printf "old\\r\\033[Kname? "; read name; stty size']);
  await terminal.waitFor('name?');
  terminal.resize(40, 15);
  terminal.type('Ada');
  terminal.press('Enter');
  await terminal.exited;
  expect(terminal.screen()).toBe('name? Ada\n15 40');
  expect(terminal.raw).toContain('old');
});

test('closing a world ends what it started, grandchildren included, and removes its folder', async () => {
  const world = createWorld();
  const terminal = new Terminal(world, ['bash', '-mc', 'sleep 600 & echo "child $!."; wait']);
  await terminal.waitFor(/child \d+\./);
  const child = Number(/child (\d+)/.exec(terminal.screen())![1]);
  expect(isRunning(child)).toBe(true);
  await world.close();
  await expect.poll(() => isRunning(child)).toBe(false);
  expect(existsSync(world.root)).toBe(false);
});
