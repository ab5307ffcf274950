import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { connect } from 'node:net';
import { expect, test, vi } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { askDashboard } from '../../src/socket/client.ts';
import { dropPacket, smallPacket, startCleared } from '../support/decisions.ts';
import { createWorld, openDashboard, startSession, write } from '../support/index.ts';
import { openShop, stateOf } from './scene.ts';

const MB = 2 ** 20;
const LINE = `${'export const price = 1; '.padEnd(63, '/')}\n`;

test.for([
  ['claude-code', 'many lines', LINE],
  ['codex-cli', 'many lines', LINE],
  ['gemini-cli', 'one line', 'var a=1;'],
] as const)('a 20 MB write from %s, in %s, is shown on a step card and lands', async ([host, , unit]) => {
  const { shop } = await openShop();
  const agent = await startCleared(shop, host);
  await shop.paqad(['mode', 'step']);
  const dashboard = await openDashboard(shop);
  const content = unit.repeat((20 * MB) / unit.length);
  const held = agent.perform(write('src/prices.js', content));
  await dashboard.waitForCard('Step', 'src/prices.js', /not shown|is cut/);
  await dashboard.answer('y');
  expect(await held).toMatchObject({ refused: false, notice: undefined });
  expect(shop.read('src/prices.js')).toHaveLength(20 * MB);
});

test.for(HOST_IDS)('%s: an edit past 64 MB is refused, though every gate is cleared', async (host) => {
  const agent = await startCleared((await openShop()).shop, host);
  expect((await agent.write('src/prices.js', 'x'.repeat(65 * MB))).reason).toContain('limit of 64 MB');
});

test('an edit of a file past 64 MB meets the gates like any other, and its card says that it cannot be shown', async () => {
  const { shop, agent } = await openShop();
  truncateSync(shop.path('src/cart.js'), 65 * MB);
  expect((await (await startSession(shop)).edit('src/cart.js', 'total', 'sum')).reason).toContain('has not loaded');
  await shop.paqad(['mode', 'step']);
  const dashboard = await openDashboard(shop);
  const held = agent.edit('src/cart.js', 'total', 'sum');
  await dashboard.waitForCard('Step', '64 MB');
  await dashboard.refuse();
  expect((await held).refused).toBe(true);
});

test('a command past 1 MB does not pass unread', async () => {
  const { agent } = await openShop();
  const reply = await agent.shell(`echo ${'x'.repeat(MB)} > src/cart.js`);
  expect(reply.decision).toMatch(/refused|prompt/);
});

test('a 20 MB heredoc is no way round the stage gate', async () => {
  const agent = await startSession((await openShop()).shop);
  const reply = await agent.shell(`cat > src/prices.js <<'EOF'\n${LINE.repeat((20 * MB) / LINE.length)}EOF`);
  expect(reply.decision).toMatch(/refused|prompt/);
});

test('a packet, a settings file, a rule, a profile and an artifact past their limits are each named', async () => {
  const { shop, agent } = await openShop();
  shop.write({ 'plan.md': 'x'.repeat(MB + 1), '.paqad/.config': '#'.repeat(65 * 1024) });
  expect((await shop.paqad(['stage', 'end', 'planning', '--artifact', 'plan.md'])).stderr).toContain('1 MB');
  expect(JSON.stringify(await shop.paqad(['config', 'effective']))).toContain('64 kB');
  shop.remove('.paqad/.config');
  shop.write({ '.paqad/project-profile.yaml': '#'.repeat(257 * 1024) });
  expect((await shop.paqad(['doctor'])).stdout).toContain('256 kB');
  shop.write({ 'docs/instructions/rules/long.md': 'x'.repeat(257 * 1024) });
  expect(JSON.stringify(await shop.paqad(['rules', 'load']))).toContain('256 kB');
  shop.remove('docs');
  dropPacket(shop, 'D-1', smallPacket('D-1', { context: 'x'.repeat(257 * 1024) }));
  expect((await agent.write('src/cart.js', '')).reason).toContain('256 kB');
});

test('a request past 64 MB is not sent, and a client that sends one anyway is dropped', async () => {
  const world = createWorld();
  const dashboard = await openDashboard(world);
  const path = stateOf(world).path('tui.sock');
  vi.stubEnv('PAQAD_SOCKET', path);
  const text = 'x'.repeat(65 * MB);
  expect(await askDashboard({ id: '1', ask: { kind: 'plan', text } }, { deadline: Infinity })).toEqual({
    choice: 'unanswered',
    cause: expect.stringContaining('over 64 MB'),
  });
  const socket = connect(path).resume();
  socket.write(text);
  await once(socket, 'close').catch(() => {});
  void world.paqad(['ask', 'Still there?']);
  await dashboard.waitForCard('Ask', 'Still there?');
});
