import { join } from 'node:path';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { productionInput } from '../../rolldown.config.ts';
import { createWorld, Terminal } from '../support/index.ts';

test('an editor gets every key and no focus report, and the reports come back after it', async () => {
  const world = createWorld();
  const output = { dir: world.path('app'), entryFileNames: 'main.mjs', chunkFileNames: '[name]-[hash].mjs' };
  await build({ ...productionInput, input: join(import.meta.dirname, 'lending-dashboard.ts'), output });
  const terminal = new Terminal(world, [process.execPath, world.path('app/main.mjs')]);
  const reportsFocus = () => terminal.emulator.modes.sendFocusMode;
  await terminal.until(reportsFocus, 'focus reports');
  terminal.resize(100, 30);
  await terminal.until(() => terminal.lines()[29]!.includes('? help'), 'the new size');

  process.kill(terminal.pid, 'SIGUSR2');
  await terminal.waitFor('editing');
  expect(reportsFocus()).toBe(false);
  terminal.type('hello\r');
  await terminal.waitFor('got hello.');
  terminal.press('Enter');
  await terminal.until(reportsFocus, 'focus reports');
  terminal.press('q');
  expect((await terminal.exited).exitCode).toBe(0);
});
