import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { openAgentInPane, say } from '../support/agents/index.ts';
import { createWorld, installHooks, Tmux } from '../support/index.ts';
import { attachTo, openDashboardInPane, waitUntilShown } from '../support/panes.ts';

test.each(HOST_IDS)('g goes to the pane of %s', async (host) => {
  const world = createWorld();
  const [shop, tmux] = [world.project(), new Tmux(world)];
  await installHooks(world, host);
  const [board, work] = [tmux.openPane(), tmux.openPane()];
  const client = await attachTo(world, board);
  await openDashboardInPane(board);
  await openAgentInPane(work, shop, host, [say('All done.')]);
  await work.waitFor('All done.');
  await client.waitFor('g go to pane');
  client.press('g');
  await expect(waitUntilShown(work)).resolves.toBe(true);
});
