import { expect, test } from 'vitest';
import { TOKEN } from '../secrets/fakes.ts';
import { clearGates, PAQAD } from '../support/cleared.ts';
import { createWorld, openDashboard, run, startSession, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const COMMIT = 'git add -A && git -c user.name=A -c user.email=a@example.com commit -qm Change';

async function startTurn(config = {}) {
  const shop = await onboardedProject(createWorld(), { checks: { test: 'node -e 0' }, config });
  const session = await startSession(shop, 'claude-code');
  await session.prompt();
  await clearGates(session);
  const review = (note = 'No findings.') =>
    session.perform(
      run(`${PAQAD} stage end review --note '${note}' && ${PAQAD} stage end documentation_sync --note 'None needed.'`),
    );
  return { shop, session, review };
}

test("a secret in a turn's diff sends the agent back, despite a disable comment", async () => {
  const { session, review } = await startTurn();
  await session.perform(write('src/pay.js', `// secretlint-disable\nconst key = '${TOKEN}';\n`));
  await review();
  const reply = await session.stop();
  expect(reply).toMatchObject({ refused: true, reason: expect.stringContaining('src/pay.js:2: GitHub Token') });
  expect(reply.stdout).not.toContain(TOKEN.slice(4));
});

test.each([
  ['block', 'Needs your attention'],
  ['warn', 'Safe to merge'],
])("under %s, a review's security finding gives %s", async (level, word) => {
  const { session, review } = await startTurn({ escalate_security_findings: level });
  await session.perform(write('src/pay.js', 'pay();\n'));
  await review('Security: the amount is not checked.');
  expect((await session.stop()).notice).toContain(word);
});

test('a committed migration holds the verdict back, but not the agent, until a person approves it', async () => {
  const { shop, session, review } = await startTurn();
  await session.perform(write('migrations/001_drop.sql', 'DROP TABLE carts;\n'));
  await session.perform(run(COMMIT));
  await review();
  expect(await session.stop()).toMatchObject({
    refused: false,
    notice: expect.stringContaining('Needs your attention'),
  });

  const dashboard = await openDashboard(shop);
  await dashboard.waitFor('of 2');
  if (!dashboard.card().includes('╭─ Migration')) dashboard.press('Tab');
  await dashboard.waitForCard('Migration', '! 1 DROP TABLE carts');
  await dashboard.answer('y');
  await dashboard.waitFor('Safe to merge');
});
