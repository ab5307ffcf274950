import { expect, test } from 'vitest';
import { startCleared } from '../support/decisions.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { createWorld, openDashboard, replace, run, startSession, write } from '../support/index.ts';

const WARNING = 'src/cart.ts has uncommitted changes by another live session (claude).';

async function setUp() {
  const shop = createWorld().project('shop', { 'src/cart.ts': 'one\n', 'src/price.ts': 'one\n' });
  const dashboard = await openDashboard(shop, { columns: 100 });
  const [first, second] = await Promise.all([startSession(shop), startSession(shop, 'codex-cli')]);
  await first.perform(replace('src/cart.ts', 'one', 'two'));
  return { shop, dashboard, first, second };
}

test("an edit to another session's uncommitted file warns the agent and the person, once", async () => {
  const { dashboard, second } = await setUp();
  expect((await second.perform(replace('src/price.ts', 'one', 'two'))).stdout).toBe('');
  expect(await second.perform(replace('src/cart.ts', 'two', 'three'))).toMatchObject({
    refused: false,
    context: expect.stringContaining(WARNING),
    notice: `paqad: ${WARNING}`,
  });
  await dashboard.waitForCard('Overlap · shop · codex', WARNING, 'warned');
  expect((await second.perform(replace('src/cart.ts', 'three', 'four'))).stdout).toBe('');
  await dashboard.answer('x');
  await dashboard.waitForNoCard();
});

test.each(['echo three >> src/cart.ts', 'rm -r src'])('so does the command %s', async (command) => {
  const { second } = await setUp();
  expect((await second.shell(command)).context).toContain(WARNING);
});

test("a command's write counts as a change, and Gemini is told with the result", async () => {
  const { shop, second } = await setUp();
  await second.perform(run('echo new > notes.txt'));
  const third = await startSession(shop, 'gemini-cli');
  await third.beforeTool(write('notes.txt', 'mine\n'));
  expect((await third.afterTool()).context).toContain('notes.txt has uncommitted changes by another live session');
});

test("a committed change is no overlap, and the second agent's own does not pass for it", async () => {
  const { shop, second } = await setUp();
  shop.git('commit', '-am', 'Two');
  expect((await second.perform(replace('src/cart.ts', 'two', 'three'))).stdout).toBe('');
  expect((await second.perform(replace('src/cart.ts', 'three', 'four'))).stdout).toBe('');
});

test.each(['end', 'kill'] as const)('nor is the change of a session after its %s', async (ending) => {
  const { first, second } = await setUp();
  await first[ending]();
  expect((await second.edit('src/cart.ts', 'two', 'three')).stdout).toBe('');
});

test('after /clear an agent is not warned of itself, and others still are', async () => {
  const { first, second } = await setUp();
  await first.clear();
  expect((await first.edit('src/cart.ts', 'two', 'three')).stdout).toBe('');
  expect((await second.edit('src/cart.ts', 'two', 'three')).context).toContain(WARNING);
});

test('in an onboarded project, what a script changes counts too', async () => {
  const files = { 'notes.txt': 'one\n', 'tidy.mjs': "(await import('node:fs')).writeFileSync('notes.txt', 'two');" };
  const shop = await onboardedProject(createWorld(), { files });
  const [first, second] = [await startCleared(shop), await startCleared(shop, 'codex-cli')];
  await first.perform(run('node tidy.mjs'));
  expect((await second.write('notes.txt', 'three\n')).context).toContain('notes.txt has uncommitted changes');
});
