import { expect, test } from 'vitest';
import { openBusyDay } from '../support/busy-day.ts';
import { createWorld } from '../support/index.ts';

test('22: with eight sessions and a 5,000-line diff, keys work while tmux hangs', async () => {
  const { dashboard, hang } = await openBusyDay(createWorld());
  hang();
  dashboard.press('g');
  dashboard.press('PageDown');
  await dashboard.waitForGone('price0 ');
  dashboard.press('G');
  await dashboard.waitFor('price4999');
  // A key clears a message, so this one came after both keys had been answered.
  await dashboard.waitFor('tmux does not answer.');
  await dashboard.quit();
  expect((await dashboard.exited).exitCode).toBe(0);
});
