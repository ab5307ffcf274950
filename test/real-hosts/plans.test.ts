import { expect, test } from 'vitest';
import { openAgent } from '../support/agents/index.ts';
import { openDashboard, plan } from '../support/index.ts';
import { setUpShop } from './shop.ts';

test("Claude's plan is sent back with feedback, then approved; step mode lets the plan file through", async () => {
  const shop = await setUpShop('claude-code', { mode: 'step' });
  const dashboard = await openDashboard(shop);
  const { model } = await openAgent(
    shop,
    'claude-code',
    [plan('# Raise prices\n\n1. Edit the price.\n'), plan('# Raise prices\n\n1. Edit the price.\n2. Test it.\n')],
    { args: ['--permission-mode=plan'] },
  );

  await dashboard.waitForCard('Plan · shop · claude', 'Raise prices', 'Edit the price.');
  await dashboard.refuse('Add a test');
  await dashboard.waitForCard('Plan', 'Test it.');
  expect(model.steps[0]?.result).toContain('The user sent this plan back: Add a test');

  await dashboard.answer('y');
  await model.waitToFinish();
  expect(model.steps[1]?.result).toMatch(/approved your plan/i);
  await dashboard.waitForNoCard();
});
