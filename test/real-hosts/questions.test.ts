import { describe, expect, test } from 'vitest';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { openAgent } from '../support/agents/index.ts';
import { ask, openDashboard } from '../support/index.ts';
import { ASK_DATABASE, DATABASE, setUpShop } from './shop.ts';

describe.each(HOST_IDS)('a question from %s', (host) => {
  async function raiseCard() {
    const shop = await setUpShop(host);
    const dashboard = await openDashboard(shop);
    const { model } = await openAgent(shop, host, [ASK_DATABASE], { prompts: true });
    await dashboard.waitForCard(`Question · shop · ${ADAPTERS[host].label}`, 'Which database?', 'Postgres', 'SQLite');
    return { dashboard, model };
  }

  test('is answered by a digit', async () => {
    const { dashboard, model } = await raiseCard();
    await dashboard.answer('2');
    await model.waitToFinish();
    expect(model.steps[0]?.told).toMatch(/Which database\?\W+(Answer: )?SQLite/);
    expect(model.steps[0]?.told).not.toContain('Postgres');
    await dashboard.waitForNoCard();
  });

  test("is answered in the person's own words", async () => {
    const { dashboard, model } = await raiseCard();
    await dashboard.answerInWords('o', 'Plain files will do');
    await model.waitToFinish();
    expect(model.steps[0]?.told).toMatch(/Which database\?\W+(Answer: )?Plain files will do/);
  });
});

test.each(['claude-code', 'gemini-cli'] as const)(
  'two questions from %s, one with several answers, are one card',
  async (host) => {
    const shop = await setUpShop(host);
    const dashboard = await openDashboard(shop);
    const checks = { text: 'Which checks?', options: ['Lint', 'Types', 'Tests'], multiSelect: true };
    const { model } = await openAgent(shop, host, [ask(DATABASE, checks)], { prompts: true });

    await dashboard.waitForCard('Question', 'Which database?', '1 waiting');
    await dashboard.answer('1');
    await dashboard.waitFor('Which checks?');
    await dashboard.answer('1');
    await dashboard.waitFor('[x] Lint');
    await dashboard.answer('3');
    await dashboard.waitFor('[x] Tests');
    await dashboard.answer('Enter');

    await model.waitToFinish();
    expect(model.steps[0]?.told).toMatch(/Which database\?\W+(Answer: )?Postgres/);
    expect(model.steps[0]?.told).toMatch(/Which checks\?\W+(Answer: )?Lint\W+Tests/);
  },
);
