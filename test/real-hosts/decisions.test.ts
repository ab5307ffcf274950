import { expect, test } from 'vitest';
import { quoteWord } from '../../src/entry/paqad-command.ts';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { runAgent, say } from '../support/agents/index.ts';
import { CREATE_ARGS, dropPacket, listPending } from '../support/decisions.ts';
import { createWorld, openDashboard, run, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const RAISE = run(`paqad load && paqad ${CREATE_ARGS.map(quoteWord).join(' ')}`);

async function setUp(host: HostId, files = {}) {
  const shop = await onboardedProject(createWorld(), { files, config: { stages_mode: 'off' } });
  await shop.paqad(['install', '--providers', host]);
  return { shop, dashboard: await openDashboard(shop) };
}

test.each(HOST_IDS)('%s has its edit held, reads the answer, and lands the edit', async (host) => {
  const { shop, dashboard } = await setUp(host);
  let refusal = '';
  const agent = runAgent(shop, host, [
    RAISE,
    write('src/redis.js', 'redis();\n'),
    (told) => ((refusal = told), write('src/table.js', 'table();\n')),
    say('Done.'),
  ]);
  await dashboard.waitForCard('Decision', 'Which queue?', /waiting \d+s/);
  await dashboard.answer('2');
  await agent;
  expect(refusal).toContain('with table: Use a table');
  expect([shop.has('src/redis.js'), shop.has('src/table.js')]).toEqual([false, true]);
});

test.each(HOST_IDS)('%s gets the answer from `decision wait`, once', async (host) => {
  const { shop, dashboard } = await setUp(host);
  const heard: string[] = [];
  const agent = runAgent(shop, host, [
    RAISE,
    () => run(`paqad decision wait ${listPending(shop)[0]!.replace('.json', '')}`),
    (told) => (heard.push(told), run('true')),
    (told) => (heard.push(told), say('Done.')),
  ]);
  await dashboard.waitForCard('Decision', 'Which queue?', 'paqad decision');
  await dashboard.answer('1');
  await agent;
  expect(heard.join('\n').match(/with redis: Use Redis/g)).toHaveLength(1);
});

test.each(HOST_IDS)('%s cannot answer a decision from a script file', async (host) => {
  const files = {
    'answer.mjs':
      "import { spawnSync } from 'node:child_process';\nspawnSync('paqad', ['decision', 'resolve', 'D-1', 'redis'], { stdio: 'inherit' });\n",
  };
  const { shop } = await setUp(host, files);
  dropPacket(shop, 'D-1');
  let output = '';
  await runAgent(shop, host, [run('node answer.mjs'), (told) => ((output = told), say('Done.'))]);
  expect(output).toMatch(/they were not asked|outside the agent's sandbox/);
  expect(listPending(shop)).toEqual(['D-1.json']);
});

test.each(['claude-code', 'gemini-cli'] as const)('%s resolves a decision once a person allows that', async (host) => {
  const { shop, dashboard } = await setUp(host);
  const agent = runAgent(shop, host, [run('paqad decision resolve D-1 redis'), say('Done.')]);
  await dashboard.waitForCard('Guard', 'for the user to run');
  dropPacket(shop, 'D-1');
  await dashboard.answer('y');
  await agent;
  expect(shop.read('.paqad/decisions/resolved/D-1.json')).toContain(`command line of ${host}`);
});
