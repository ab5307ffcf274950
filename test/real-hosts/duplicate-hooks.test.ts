import { expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { HOOK_SETTINGS } from '../../src/setup/hook-table.ts';
import { runAgent, say } from '../support/agents/index.ts';
import { createWorld, run, type Project } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';

const ONCE_EACH = { 'session-start': 1, prompt: 1, 'tool-start': 2, 'turn-end': 1 };

async function countEvents(shop: Project, host: HostId) {
  await runAgent(shop, host, [run('echo same'), run('echo same'), say('Done.')]);
  return countJournalRows(shop.world);
}

test.each(HOST_IDS)(
  "%s handles each event once when the project's entry has other options than the user's",
  async (host) => {
    const shop = createWorld().project();
    await shop.paqad(['install', '--providers', host]);
    const [file] = HOOK_SETTINGS[host].projectFiles;
    shop.write({ [file]: shop.world.home.read(file).replaceAll(`hook ${host}`, `hook ${host} --deadline-secs 60`) });
    expect(await countEvents(shop, host)).toMatchObject(ONCE_EACH);
  },
);
