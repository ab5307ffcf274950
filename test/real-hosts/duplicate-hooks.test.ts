import { expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { runAgent, say } from '../support/agents/index.ts';
import { createWorld, run, tool, type Project } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';

const ONCE_EACH = { 'session-start': 1, prompt: 1, 'tool-start': 2, 'turn-end': 1 };

async function countEvents(shop: Project, host: HostId) {
  await runAgent(shop, host, [run('echo same'), run('echo same'), say('Done.')]);
  return countJournalRows(shop.world);
}

async function onboardFor(host: HostId): Promise<Project> {
  const shop = createWorld().project();
  await shop.paqad(['onboard', '--yes', '--providers', host]);
  return shop;
}

test.each(HOST_IDS)('%s handles each event once in an onboarded project', async (host) => {
  expect(await countEvents(await onboardFor(host), host)).toMatchObject(ONCE_EACH);
});

test("Codex's project hooks handle every event when the user's are gone", async () => {
  const shop = await onboardFor('codex-cli');
  shop.world.home.remove('.codex/hooks.json');
  expect(await countEvents(shop, 'codex-cli')).toMatchObject(ONCE_EACH);
});

test('on Codex, parallel identical calls and repeated identical stops are each handled once', async () => {
  const shop = await onboardFor('codex-cli');
  const settings = JSON.parse(shop.read('.codex/hooks.json'));
  const sendBackTwice = `echo >>stops; [ $(wc -l <stops) -gt 2 ] || echo '{"decision":"block","reason":"Again."}'`;
  settings.hooks.Stop.push({ hooks: [{ type: 'command', command: `cd ${shop.world.root}; ${sendBackTwice}` }] });
  shop.write({ '.codex/hooks.json': JSON.stringify(settings) });
  const together = tool('exec', 'await Promise.all([1, 2].map(() => tools.exec_command({ cmd: "echo same" })));');
  await runAgent(shop, 'codex-cli', [together, say('Done.'), say('Done.'), say('Done.')]);
  expect(countJournalRows(shop.world)).toMatchObject({ ...ONCE_EACH, 'turn-end': 3 });
});
