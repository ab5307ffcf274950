import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { listInbox, queueMessage, takeEntry } from '../../src/sessions/inbox.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import { startCleared } from '../support/decisions.ts';
import { createWorld, read, startSession, write } from '../support/index.ts';
import { asUserOf, post } from '../support/messages.ts';
import { onboardedProject } from '../support/onboarded.ts';

describe.each(HOST_IDS)('on %s', (host) => {
  test('a working agent gets a message once, though two hooks run side by side', async () => {
    const session = await startSession(createWorld().project(), host);
    await session.beforeTool(read('README.md'));
    post(session, 'Use \x1b[201~cents\x07.');
    const replies = await Promise.all([session.afterTool(), session.afterTool({ output: 'other' })]);
    expect(replies.flatMap(({ context }) => context ?? [])).toEqual([
      'paqad: the user sent this from the dashboard:\nUse cents.',
    ]);
  });

  test('a message continues an ending turn once, and a notice waits for the next prompt', async () => {
    const session = await startSession(createWorld().project(), host);
    post(session, 'Use cents.');
    expect(await session.stop()).toMatchObject({ refused: true, reason: expect.stringContaining('Use cents.') });
    asUserOf(session.project.world, () =>
      queueMessage(sessionKey(host, session.id), 'paqad: the user undid your change.'),
    );
    expect((await session.stop()).refused).toBe(false);
    expect((await session.prompt()).context).toBe('paqad: the user undid your change.');
  });

  test('a message follows a /clear, and waits there for a prompt', async () => {
    const session = await startSession(createWorld().project(), host);
    post(session, 'Use cents.');
    expect((await session.clear()).context).toBeUndefined();
    expect((await session.prompt()).context).toContain('Use cents.');
  });
});

test('a long message arrives whole and in order, in replies that no host cuts', async () => {
  const session = await startSession(createWorld().project(), 'codex-cli');
  const lines = Array.from({ length: 1000 }, (_, index) => `Comment ${index}: prix en €`);
  post(session, lines.join('\n'), 'review');
  const texts = [(await session.prompt()).context!];
  for (let reply = await session.stop('0'); reply.refused; reply = await session.stop(`${texts.length}`))
    texts.push(reply.reason!);
  expect(Math.max(...texts.map((text) => Buffer.byteLength(text)))).toBeLessThan(10_000);
  expect(texts.join('\n').match(/^Comment.*/gm)).toEqual(lines);
});

test('a message past the limit is refused', async () => {
  const session = await startSession(createWorld().project());
  expect(() => post(session, 'x'.repeat(200_001))).toThrow('at most 200 kB');
});

test('a message that a live process holds is left alone, and waits again once its holder has died', async () => {
  const shop = createWorld().project();
  const [session, holder] = await Promise.all([startSession(shop), startSession(shop)]);
  post(session, 'Use cents.');
  const { path } = asUserOf(shop.world, () => takeEntry(listInbox(sessionKey(session.host, session.id))[0]!))!;
  await shop.world.run(['mv', path, path.replace(/\d+$/, String(holder.pid))]);
  expect((await session.prompt()).context).toBeUndefined();
  await holder.kill();
  expect((await session.prompt()).context).toContain('Use cents.');
});

test("a subagent's hooks leave the message to its parent", async () => {
  const session = await startSession(createWorld().project());
  post(session, 'Use cents.');
  session.fields = { agent_id: 'a1', agent_type: 'Explore' };
  await session.beforeTool(read('README.md'));
  expect((await session.afterTool()).context).toBeUndefined();
  session.fields = {};
  expect((await session.afterTool()).context).toContain('Use cents.');
});

test('with gemini_mode=record the hooks stay silent, and take nothing', async () => {
  const shop = await onboardedProject(createWorld(), { config: { gemini_mode: 'record' } });
  const session = await startSession(shop, 'gemini-cli');
  post(session, 'Use cents.');
  expect([(await session.prompt()).stdout, (await session.stop()).stdout]).toEqual(['', '']);
  expect(asUserOf(shop.world, () => listInbox(sessionKey(session.host, session.id)))).toHaveLength(1);
});

test("a verdict's send-back comes before a message, and is not given again after it", async () => {
  const shop = await onboardedProject(createWorld(), { checks: { test: 'test ! -f cart.ts' } });
  const session = await startCleared(shop);
  await session.perform(write('cart.ts', 'one\n'));
  post(session, 'Use cents.');
  const { reason } = await session.stop();
  expect(reason).toContain('only once');
  expect(reason).not.toContain('Use cents.');
  expect((await session.stop()).reason).toContain('Use cents.');
  await session.perform(write('cart.ts', 'two\n'));
  expect((await session.stop()).refused).toBe(false);
});
