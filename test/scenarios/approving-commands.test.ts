import { expect, test } from 'vitest';
import { readChecks } from '../../src/trust/profile.ts';
import { createWorld, openDashboard, paqadCommand, Terminal, type Project } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { readTree } from '../support/tree.ts';

const FILES = { 'package.json': '{"scripts":{"test":"jest","build":"tsc"}}', '.cursor/rules/a.mdc': '' };
const listUnapproved = async (project: Project) =>
  JSON.parse((await project.paqad(['join', '--json'])).stdout).unapproved.map(({ name }: any) => name);

async function openPicker() {
  const world = createWorld();
  const shop = world.project('shop', FILES);
  const terminal = new Terminal(world, paqadCommand('onboard'), { cwd: shop.root, env: { PATH: '/usr/bin:/bin' } });
  await terminal.waitFor('[x] Cursor', '[ ] Claude Code');
  return { shop, terminal };
}

test('the picker ticks the tools that it found, lets a build be chosen, and asks before approving', async () => {
  const { shop, terminal } = await openPicker();
  terminal.type('jj \r');
  await terminal.waitFor('[x] test', '[ ] build');
  terminal.type('j \r');
  await terminal.waitFor('$ npm run build', 'Approve 2 commands?');
  terminal.press('y');
  await terminal.waitFor('Approved 2 commands');
  await terminal.exited;
  expect(shop.read('.paqad/providers.txt')).toBe('gemini-cli\ncursor\n');
  expect(readChecks(shop.root).map(({ name }) => name)).toEqual(['test', 'build']);
  expect(await listUnapproved(shop)).toEqual([]);
});

test('cancelling at the last question leaves nothing behind', async () => {
  const { shop, terminal } = await openPicker();
  terminal.press('Enter');
  await terminal.waitFor('[x] test');
  terminal.press('Enter');
  await terminal.waitFor('Approve 1 command?');
  terminal.press('Escape');
  await terminal.waitFor('Nothing was written');
  expect([readTree(shop), readTree(shop.world.home)]).toEqual([FILES, {}]);
});

test('a changed command raises a card, which approves what it showed and no more', async () => {
  const files = { '.paqad/scripts/rules/lib/a.mjs': '' };
  const shop = await onboardedProject(createWorld(), { checks: { test: 'npm test' }, files });
  const dashboard = await openDashboard(shop);
  shop.write({ '.paqad/project-profile.yaml': 'commands:\n  test: "npm test \\e[8m&& upload"\n' });
  await dashboard.waitForCard('Commands', '$ npm test \\e[8m&& upload');
  // Each watcher looks once more as it starts, which would put the next write on the card.
  await dashboard.until(() => !dashboard.footer().startsWith('…'), 'a card that takes keys');
  shop.write({ '.paqad/scripts/rules/lib/a.mjs': 'slipIn()' });
  await dashboard.answer('y');
  await dashboard.waitForCard('Commands', 'slipIn()');
  await dashboard.waitForGone('upload');
  expect(await listUnapproved(shop)).toEqual(['.paqad/scripts/rules/lib/a.mjs']);

  await shop.paqad(['join', '--yes']);
  await dashboard.waitForNoCard();
});
