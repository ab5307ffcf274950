import { expect, test, vi } from 'vitest';
import { openProject } from '../../src/project/project.ts';
import { readChecks } from '../../src/trust/profile.ts';
import { dropPacket, smallPacket } from '../support/decisions.ts';
import { createWorld, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const FILES = {
  '.paqad/configs/.config.policy': '# Ours\nstages_mode=warn\nwaivers=off\n',
  '.paqad/project-profile.yaml':
    'commands:\n  test: node --test\n  lint: |\n    eslint .\nchecks:\n  - test\n  - lint\n',
  'docs/instructions/rules/prices.md': '# Prices\n\n<!-- trigger: src/** -->\n\nUse cents.\n',
};

const SAVED: Record<string, (text: string) => string> = {
  'a byte order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'blank lines around': (text) => `\n${text}\n\n`,
  'no last line break': (text) => text.trimEnd(),
};

/** What paqad makes of the four files, without the names that differ from world to world. */
async function interpret(save: (text: string) => string) {
  const world = createWorld();
  vi.stubEnv('HOME', world.home.root);
  const files = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)]));
  const shop = await onboardedProject(world, { files });
  dropPacket(shop, 'D-1', save(`${smallPacket('D-1')}\n`));
  const { settings } = openProject(shop.root);
  const { reason } = await (await startSession(shop)).write('src/cart.js', '');
  const rules = await shop.paqad(['rules', 'load', 'src/cart.js']);
  return JSON.stringify([settings, readChecks(shop.root), reason, rules]).replaceAll(world.root, '');
}

test('settings, profile, rule and packet mean the same however an editor saved them', async () => {
  const clean = await interpret((text) => text);
  for (const part of ['"stages_mode":"warn"', 'eslint .', 'Which queue?', 'Use cents.']) expect(clean).toContain(part);
  for (const [name, save] of Object.entries(SAVED)) expect([name, await interpret(save)]).toEqual([name, clean]);
});
