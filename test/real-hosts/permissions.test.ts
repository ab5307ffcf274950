import { describe, expect, test } from 'vitest';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import { openAgent } from '../support/agents/index.ts';
import { openDashboard, run } from '../support/index.ts';
import { makeFile, NEW_PRICE, OWN_PROMPT, RAISE_PRICE, setUpShop } from './shop.ts';

describe.each(['claude-code', 'codex-cli'] as const)('a permission request by %s', (host) => {
  async function raiseCard() {
    const shop = await setUpShop(host);
    const dashboard = await openDashboard(shop);
    const agent = await openAgent(shop, host, [makeFile(host)], { prompts: true });
    await dashboard.waitForCard(`Permission · shop · ${ADAPTERS[host].label}`, 'touch made.txt');
    expect(shop.has('made.txt')).toBe(false);
    return { shop, dashboard, ...agent };
  }

  test('is allowed by y', async () => {
    const { shop, dashboard, model } = await raiseCard();
    await dashboard.answer('y');
    await model.waitToFinish();
    expect(shop.has('made.txt')).toBe(true);
  });

  test('is refused by n, and the model reads the reason', async () => {
    const { shop, dashboard, model } = await raiseCard();
    await dashboard.refuse('No new files');
    await model.waitToFinish();
    expect(model.steps[0]?.told).toContain('No new files');
    expect(shop.has('made.txt')).toBe(false);
  });

  test("is handed back to the host's own prompt by x", async () => {
    const { shop, dashboard, model, window } = await raiseCard();
    await dashboard.answer('x');
    await dashboard.waitForGone('Permission · shop');
    await window.waitFor(OWN_PROMPT[host]);
    expect(shop.has('made.txt')).toBe(false);
    await window.pressUntil('Enter', () => shop.has('made.txt'));
    await model.waitToFinish();
    expect(shop.has('made.txt')).toBe(true);
  });
});

test("Claude's request to edit shows the diff, and y lands it", async () => {
  const shop = await setUpShop('claude-code');
  const dashboard = await openDashboard(shop);
  const { model } = await openAgent(shop, 'claude-code', [RAISE_PRICE], { prompts: true });
  await dashboard.waitForCard('Permission', 'price.ts', 'price = 1', 'price = 2');
  await dashboard.answer('y');
  await model.waitToFinish();
  expect(shop.read('price.ts')).toBe(NEW_PRICE);
});

test("Yes in Claude's own window retires the card, and the next request gets its own", async () => {
  const shop = await setUpShop('claude-code');
  const dashboard = await openDashboard(shop);
  const { model, window } = await openAgent(
    shop,
    'claude-code',
    [makeFile('claude-code'), () => dashboard.waitForNoCard().then(() => run('touch second.txt'))],
    { prompts: true },
  );
  await dashboard.waitForCard('Permission', 'touch made.txt');
  await window.waitFor(OWN_PROMPT['claude-code']);

  await window.pressUntil('Enter', () => shop.has('made.txt'));

  await dashboard.waitForCard('Permission', 'touch second.txt', '1 waiting');
  expect(shop.has('made.txt')).toBe(true);
  await dashboard.refuse('One is enough');
  await model.waitToFinish();
  expect(shop.has('second.txt')).toBe(false);
});

test("Gemini's own prompt is shown as waiting in its own window, until it is answered there", async () => {
  const shop = await setUpShop('gemini-cli');
  const dashboard = await openDashboard(shop);
  const { model, window } = await openAgent(shop, 'gemini-cli', [makeFile('gemini-cli')], { prompts: true });
  await dashboard.waitForCard('Waiting · shop · gemini', 'waits in its own window', 'touch made.txt', '1 waiting');
  expect(dashboard.footer()).not.toContain('allow');

  await window.waitFor(OWN_PROMPT['gemini-cli']);
  await window.pressUntil('Enter', () => shop.has('made.txt'));

  await model.waitToFinish();
  await dashboard.waitForNoCard();
  expect(shop.has('made.txt')).toBe(true);
});
