import { createServer } from 'node:http';
import { delimiter, dirname } from 'node:path';
import { expect, test } from 'vitest';
import type { Diagnosis } from '../../src/doctor/diagnose.ts';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { findCli, runAgent, say } from '../support/agents/index.ts';
import { serveInIsolation } from '../support/agents/network.ts';
import { addSettings } from '../support/agents/settings.ts';
import { createWorld, paqadCommand, run, type Project } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';

const CODEX_CONFIG = '.codex/config.toml';
const GEMINI = '.gemini/settings.json';

async function installFor(host: HostId): Promise<Project> {
  const PATH = [dirname(findCli('codex')), dirname(process.execPath), process.env.PATH].join(delimiter);
  const shop = createWorld({ env: { PATH } }).project();
  await shop.paqad(['install', '--providers', host]);
  return shop;
}

async function listFailures({ world, root }: Project): Promise<string> {
  const { isolate } = await serveInIsolation(world, createServer());
  const { stdout } = await world.run(isolate(paqadCommand('doctor', '--json')), { cwd: root });
  return (JSON.parse(stdout) as Diagnosis).checks
    .flatMap(({ status, detail }) => (status === 'fail' ? detail : []))
    .join('\n');
}

/** Whether the real CLI called paqad before a tool. */
async function isGuarded(shop: Project, host: HostId): Promise<boolean> {
  await runAgent(shop, host, [run('echo hello'), say('Done.')]);
  return 'tool-start' in countJournalRows(shop.world);
}

test.each(HOST_IDS)('doctor passes where %s runs the hooks', async (host) => {
  const shop = await installFor(host);
  expect(await isGuarded(shop, host)).toBe(true);
  expect(await listFailures(shop)).toBe('');
});

test("doctor names Codex's hooks until they are reviewed, and again when one changes", async () => {
  const shop = await installFor('codex-cli');
  expect(await listFailures(shop)).toMatch(/not yet reviewed: preToolUse, /);
  await isGuarded(shop, 'codex-cli');
  const { home } = shop.world;
  home.write({ '.codex/hooks.json': home.read('.codex/hooks.json').replace('Waiting for paqad', 'Wait') });
  expect(await listFailures(shop)).toMatch(/not yet reviewed: preToolUse\.$/);
});

const SWITCHES: [host: HostId, title: string, set: (shop: Project) => void, finding: RegExp][] = [
  [
    'claude-code',
    'disableAllHooks',
    (shop) => addSettings(shop, '.claude/settings.local.json', { disableAllHooks: true }),
    /disableAllHooks/,
  ],
  [
    'codex-cli',
    'its hooks feature',
    ({ world }) => addSettings(world.home, CODEX_CONFIG, { features: { hooks: false } }),
    /does not load paqad's hooks/,
  ],
  [
    'codex-cli',
    'an unknown key',
    ({ world }) => addSettings(world.home, '.codex/hooks.json', { version: 1 }),
    /does not load paqad's hooks.*version/,
  ],
  [
    'codex-cli',
    "one hook's switch",
    ({ world: { home } }) =>
      addSettings(home, CODEX_CONFIG, {
        hooks: { state: { [`${home.path('.codex/hooks.json')}:pre_tool_use:0:0`]: { enabled: false } } },
      }),
    /switched off: preToolUse/,
  ],
  [
    'gemini-cli',
    'hooksConfig.enabled',
    (shop) => addSettings(shop, GEMINI, { hooksConfig: { enabled: false } }),
    /hooksConfig\.enabled/,
  ],
  [
    'gemini-cli',
    'hooksConfig.disabled',
    ({ world }) => addSettings(world.home, GEMINI, { hooksConfig: { disabled: ['Waiting for paqad'] } }),
    /hooksConfig\.disabled/,
  ],
];

test.each(SWITCHES)('doctor fails where %s skips the hooks because of %s', async (host, _title, set, finding) => {
  const shop = await installFor(host);
  set(shop);
  expect(await isGuarded(shop, host)).toBe(false);
  expect(await listFailures(shop)).toMatch(finding);
});

test('doctor fails in a folder that Gemini CLI does not trust', async () => {
  const shop = await installFor('gemini-cli');
  const rules = { [shop.world.root]: 'TRUST_FOLDER', [shop.root]: 'DO_NOT_TRUST' };
  addSettings(shop.world.home, '.gemini/trustedFolders.json', rules);
  const { exitCode } = await runAgent(shop, 'gemini-cli', []);
  expect(exitCode).toBe(55);
  expect(await listFailures(shop)).toMatch(/does not trust/);
});
