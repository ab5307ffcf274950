import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { openAgent, runAgent, say } from '../support/agents/index.ts';
import { createWorld, openDashboard, run, write } from '../support/index.ts';
import { Project } from '../support/project.ts';

const LAUNCHER = '~/.local/state/paqad/bin/paqad';

test.each(HOST_IDS)(
  'on %s, a teammate who joined from a clone is seen and guarded at the root, in a subfolder and in a worktree',
  async (host) => {
    const origin = createWorld().project('shop', { 'src/cart.js': '' });
    expect((await origin.paqad(['onboard', '--yes', '--providers', ...HOST_IDS])).exitCode).toBe(0);
    origin.commit();
    const world = createWorld();
    const shop = new Project(world, world.path('shop'));
    shop.git('clone', origin.root, '.');
    expect((await shop.paqad(['join', '--yes'])).exitCode).toBe(0);
    expect(shop.git('status', '--short')).toBe('');

    const dashboard = await openDashboard(world, { columns: 100, rows: 60 });
    const places = { shop: [shop, shop.subfolder('src')], 'shop/fix-7': [shop.worktree('fix-7', world.path('fix-7'))] };
    for (const [name, folders] of Object.entries(places)) {
      for (const folder of folders) {
        const row = new RegExp(`^.. ${name} +${host.split('-')[0]} `, 'm');
        const file = `${folder.root.split('/').at(-1)}-price.js`;
        const { model } = await runAgent(folder, host, [
          write(file, 'export const price = 1;\n'),
          async () => {
            await dashboard.waitFor(row, new RegExp(`refused.*${file}`));
            return say('Stopped.');
          },
        ]);
        expect(model.steps[0]?.result).toContain('paqad');
        expect(folder.has(file)).toBe(false);
        // User and project hooks both fire at the root, and a call handled twice would be listed twice.
        const refusals = dashboard.screen().match(new RegExp(`refused.*${file}.*`, 'g'));
        expect(refusals).toEqual([...new Set(refusals)]);
      }
    }
  },
  180_000,
);

test("Gemini runs the agent's own paqad commands unasked, and still asks about a chained one and others", async () => {
  const shop = createWorld().project();
  // Not onboarded, so that no gate refuses a command before Gemini can ask about it.
  await shop.paqad(['install', '--providers', 'gemini-cli']);
  const own = [
    'paqad load',
    `${LAUNCHER} load`,
    'paqad rules load src/a.js && paqad decision list',
    `${LAUNCHER} stage end planning --title 'Prices' --note 'Add a price; then test it'`,
    'paqad checks run',
    'paqad decision create --category scope --title T --context X --option a=A --option b=B',
    'paqad decision wait D-0',
  ];
  const others = ['paqad load && touch chained', 'paqad load > redirected', 'paqad loader', 'touch plain'];
  const script = [...own, ...others].map((command) => run(command));
  const { model, window } = await openAgent(shop, 'gemini-cli', [...script, say('All done.')], {
    prompts: true,
    rows: 60,
  });
  for (const command of others) {
    await window.until(() => model.steps.length > own.length + others.indexOf(command), command);
    await window.waitFor('Allow once', command);
    expect(model.steps.at(-1)?.result).toBeUndefined();
    expect(shop.has(command.split(' ').at(-1) ?? '')).toBe(false);
    window.press('Enter');
    await window.until(() => model.steps[own.length + others.indexOf(command)]?.result !== undefined, 'its result');
  }
  await model.waitToFinish();
  expect(shop.has('plain')).toBe(true);
}, 120_000);

test.each(['claude-code', 'codex-cli'] as const)('%s offers the six stage helpers', async (host) => {
  const shop = createWorld().project();
  await shop.paqad(['onboard', '--yes', '--providers', host]);
  const { model } = await runAgent(shop, host, [say('Nothing to do.')]);
  const offered = JSON.stringify(model.requests);
  expect(
    new Set(offered.match(/paqad-(?:planning|specification|development|review|checks|documentation-sync)/g)).size,
  ).toBe(6);
});
