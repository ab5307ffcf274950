import { expect, test } from 'vitest';
import { PAQAD } from '../support/cleared.ts';
import { CREATE_ARGS, startCleared } from '../support/decisions.ts';
import { createWorld, openDashboard, run, startSession } from '../support/index.ts';
import { talk } from '../support/messages.ts';
import { onboardedProject } from '../support/onboarded.ts';

test('outside tmux a message says why it is queued, can be withdrawn, and shows when it is delivered', async () => {
  const shop = createWorld().project();
  const session = await startSession(shop, 'codex-cli');
  const dashboard = await openDashboard(shop, { columns: 110 });
  await talk(dashboard, 'Use cents.');
  await dashboard.waitFor(/queued: Its pane is unknown/, 'latest.');
  await talk(dashboard, 'Use floats.');
  await dashboard.waitFor('2 queued');
  dashboard.press('T');
  await dashboard.waitFor(/withdrawn +message: Use floats/);

  const { context } = await session.prompt();
  expect(context).toContain('Use cents.');
  expect(context).not.toContain('floats');
  await dashboard.waitFor('delivered: message: Use cents.', /delivered +message: Use cents/);
});

test("a session's page takes a message too", async () => {
  const shop = createWorld().project();
  const session = await startSession(shop);
  const dashboard = await openDashboard(shop);
  dashboard.press('i');
  await dashboard.waitFor('idle for');
  await talk(dashboard, 'Use cents.');
  expect((await session.prompt()).context).toContain('Use cents.');
});

test('a closing question raises a card, whose reply reaches the agent', async () => {
  const shop = createWorld().project();
  const session = await startSession(shop);
  await session.prompt();
  await session.stop(`${'The cart is done. '.repeat(300)}\n\nShall I push it?`);
  const dashboard = await openDashboard(shop);
  await dashboard.waitForCard('Asks · shop · claude', 'Shall I push it?', 'The cart is done.', '1 waiting');
  await dashboard.answerInWords('o', 'Not yet');
  await dashboard.waitForNoCard();
  expect((await session.prompt()).context).toContain('Not yet');
});

test('the card goes when the agent goes on, and print mode raises none', async () => {
  const shop = createWorld().project();
  const dashboard = await openDashboard(shop);
  const printing = await startSession(shop, 'claude-code', { env: { CLAUDE_CODE_SESSION_ATTENDED: '0' } });
  await printing.stop('Shall I print it?');
  const session = await startSession(shop, 'gemini-cli');
  await session.stop('Shall I push it?');
  await dashboard.waitForCard('Asks · shop · gemini', '1 waiting');
  await session.prompt('Yes.');
  await dashboard.waitForNoCard();
  expect(dashboard.screen()).not.toContain('print it');
});

test("a decision's answer for an idle agent is queued to wake it, and told once", async () => {
  const shop = await onboardedProject(createWorld());
  const session = await startCleared(shop);
  await session.perform(run(`${PAQAD} ${CREATE_ARGS.map((arg) => `'${arg}'`).join(' ')}`));
  await session.stop();
  const dashboard = await openDashboard(shop);
  await dashboard.waitForCard('Decision', 'Which queue?');
  await dashboard.answer('1');
  await dashboard.waitFor(/queued +decision's answer/);
  expect((await session.prompt()).context?.match(/Use Redis/g)).toHaveLength(1);
});
