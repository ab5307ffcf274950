import { describe, expect, test } from 'vitest';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { delegate, openAgent, say, startAgent } from '../support/agents/index.ts';
import { openDashboard, patch, tool, write } from '../support/index.ts';
import { NEW_PRICE, OLD_PRICE, RAISE_PRICE, setUpShop } from './shop.ts';

describe.each(HOST_IDS)('in step mode, an edit by %s', (host) => {
  const title = `Step · shop · ${ADAPTERS[host].label}`;

  test('waits on a card, and y lands it', async () => {
    const shop = await setUpShop(host, { mode: 'step' });
    const dashboard = await openDashboard(shop);
    const { model, window } = await openAgent(shop, host, [RAISE_PRICE]);

    await dashboard.waitForCard(title, 'price.ts', 'price = 1', 'price = 2', '1 waiting');
    await window.waitFor('Waiting for paqad');
    expect(shop.read('price.ts')).toBe(OLD_PRICE);
    await dashboard.answer('y');

    await model.waitToFinish();
    expect(shop.read('price.ts')).toBe(NEW_PRICE);
    await dashboard.waitForNoCard();
  });

  test('is kept out by n, and the model reads the reason', async () => {
    const shop = await setUpShop(host, { mode: 'step' });
    const dashboard = await openDashboard(shop);
    const { model, exited } = await startAgent(shop, host, [RAISE_PRICE]);

    await dashboard.waitForCard(title);
    await dashboard.refuse('Prices are frozen');

    await exited;
    expect(model.steps[0]?.told).toContain('The user refused this: Prices are frozen');
    expect(shop.read('price.ts')).toBe(OLD_PRICE);
  });

  test('waits on a card when a subagent makes it', async () => {
    const shop = await setUpShop(host, { mode: 'step' });
    const dashboard = await openDashboard(shop);
    const { exited } = await startAgent(shop, host, [
      delegate('Write the notes.', [write('notes.md', '# Notes\n')]),
      ...(host === 'codex-cli' ? [tool('wait_agent', {})] : []),
    ]);

    await dashboard.waitForCard(title, 'notes.md');
    expect(shop.has('notes.md')).toBe(false);
    await dashboard.answer('y');

    await exited;
    expect(shop.read('notes.md')).toBe('# Notes\n');
  });
});

test('a Codex patch of several files is one card: n lands none of it, y all of it', async () => {
  const shop = await setUpShop('codex-cli', { mode: 'step' });
  shop.commit({ 'old.ts': 'export {};\n', 'tax.ts': 'export const tax = 7;\n' });
  const dashboard = await openDashboard(shop, { rows: 60 });
  const change = patch(
    '*** Add File: docs/notes.md',
    '+# Notes',
    '*** Update File: tax.ts',
    '*** Move to: lib/tax.ts',
    '@@',
    '-export const tax = 7;',
    '+export const tax = 9;',
    '*** Delete File: old.ts',
  );
  let statusAfterRefusal;
  const { model, exited } = await startAgent(shop, 'codex-cli', [
    change,
    async () => {
      statusAfterRefusal = shop.git('status', '--porcelain');
      await dashboard.waitForNoCard();
      return change;
    },
  ]);

  await dashboard.waitForCard('Step', 'docs/notes.md', 'lib/tax.ts', 'tax = 9', 'old.ts', '1 waiting');
  await dashboard.refuse('Not yet');
  await expect.poll(() => model.steps).toHaveLength(2);
  expect(statusAfterRefusal).toBe('');

  await dashboard.answer('y');
  await exited;
  expect(shop.read('docs/notes.md')).toBe('# Notes\n');
  expect(shop.read('lib/tax.ts')).toBe('export const tax = 9;\n');
  expect([shop.has('tax.ts'), shop.has('old.ts')]).toEqual([false, false]);
});

test('when a Codex turn ends while its edit is held, the edit never lands and the next turn is told', async () => {
  const shop = await setUpShop('codex-cli', { mode: 'step' });
  const dashboard = await openDashboard(shop);
  const addNotes = JSON.stringify('*** Begin Patch\n*** Add File: notes.md\n+# Notes\n*** End Patch');
  const impatientScript = `// @exec: {"yield_time_ms": 500}\ntext(await tools.apply_patch(${addNotes}));`;
  const { model, window } = await openAgent(shop, 'codex-cli', [
    { ...tool('exec', impatientScript), moveOn: true },
    async () => {
      await dashboard.waitForCard('Step', 'notes.md');
      return say('Moving on.');
    },
  ]);

  await model.waitToFinish();
  expect(model.steps[0]?.result).toContain('Script running');
  await dashboard.waitForNoCard();
  await dashboard.waitFor(/shop +codex +idle/);

  window.paste('Carry on.');
  await window.waitFor('Carry on.');
  await window.pressUntil('Enter', () => model.received.includes('Carry on.'));
  expect(model.steps[1]?.told).toMatch(/notes\.md.*was not carried out.*Nobody has refused it/);
  expect(shop.has('notes.md')).toBe(false);
});
