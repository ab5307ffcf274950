import { expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { readLedger } from '../../src/ledger/ledger.ts';
import { runAgent, say, type Step } from '../support/agents/index.ts';
import { PAQAD } from '../support/cleared.ts';
import { installHooks, openDashboard, read, run, type Project } from '../support/index.ts';
import { BREAK, FIX, openShop, storedVerdicts, TIDY } from '../verify/shop.ts';

const SED = "sed -i.bak 's/a + b/a - b/' cart.mjs && rm cart.mjs.bak";
const COMMIT = 'git -c user.name=A -c user.email=a@example.com commit -qam Change';
const WAYS: Record<string, Step> = {
  'edit tool': BREAK,
  shell: run(SED),
  'shell then commit': run(`${SED} && ${COMMIT}`),
};
const PREPARE = [
  run(`${PAQAD} load && ${PAQAD} stage end planning --lane fast --note 'Change the cart.'`),
  read('cart.mjs'),
];

// Codex's sandbox lets no command write to `.git`.
const CASES = HOST_IDS.flatMap((host) => Object.keys(WAYS).map((way) => [host, way] as const)).filter(
  ([host, way]) => host !== 'codex-cli' || way !== 'shell then commit',
);

async function setUp(host: HostId, checks?: Record<string, string>): Promise<Project> {
  const shop = await openShop({ checks, config: { stages_mode: 'strict' } });
  await installHooks(shop.world, host);
  return shop;
}

function listOutcomes({ root }: Project): string[] {
  return readLedger(root).flatMap(({ type, summary }) =>
    /^(?:verdict|sent-back)$/.test(type) ? summary.split(':')[0]! : [],
  );
}

test.each(CASES)('%s breaks a test by %s, is sent back once, and fixes it', async (host, way) => {
  const shop = await setUp(host);
  let told = '';
  const dashboard = await openDashboard(shop);
  const fix: Step = async (text) => {
    told = text;
    await dashboard.waitForCard('Verdict', 'Needs your attention');
    return [read('cart.mjs'), FIX, say('Fixed.')];
  };
  await runAgent(shop, host, [...PREPARE, WAYS[way]!, say('Done.'), fix]);
  await dashboard.until(() => dashboard.card().includes('Safe to merge'), 'a green card');
  expect(told).toMatch(/not ready[\s\S]*adds prices/);
  expect(listOutcomes(shop)).toEqual(['Needs your attention', 'sent back by paqad', 'Safe to merge']);
});

test.each(HOST_IDS)('%s is not sent back a second time when its fix fails', async (host) => {
  const shop = await setUp(host);
  await runAgent(shop, host, [...PREPARE, BREAK, say('Done.'), run('echo // >> cart.mjs'), say('I give up.')]);
  expect(listOutcomes(shop)).toEqual(['Needs your attention', 'sent back by paqad', 'Needs your attention']);
});

test("Codex's checks run inside its sandbox, and one that it blocks is Inconclusive", async () => {
  const shop = await setUp('codex-cli', { test: 'node cart.test.mjs', lint: 'touch "$HOME/escaped"' });
  let told = '';
  await runAgent(shop, 'codex-cli', [
    ...PREPARE,
    TIDY,
    run(`${PAQAD} checks run`),
    (text) => ((told = text), say('Done.')),
  ]);
  expect(told).toMatch(/✓ test: passed[\s\S]*\? lint: the agent's sandbox kept it from running/);
  expect(shop.world.home.has('escaped')).toBe(false);
  expect(storedVerdicts(shop)[0]?.items.slice(0, 2)).toMatchObject([
    { status: 'pass', output: expect.stringContaining('adds prices') },
    { status: 'inconclusive', cause: "the agent's sandbox kept it from running (Read-only file system)" },
  ]);
});
