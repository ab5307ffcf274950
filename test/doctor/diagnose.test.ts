import { expect, test } from 'vitest';
import type { Diagnosis } from '../../src/doctor/diagnose.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { createWorld, openDashboard, type Project } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';
import { makeRelease } from '../support/releases.ts';

const CLAUDE = '.claude/settings.json';
const GEMINI = '.gemini/settings.json';

async function onboardShop(): Promise<Project> {
  const shop = createWorld().project('shop', { 'package.json': '{"scripts":{"test":"node --test"}}' });
  await shop.paqad(['onboard', '--yes', '--providers', 'claude-code', 'gemini-cli']);
  shop.world.home.write({ '.gemini/trustedFolders.json': JSON.stringify({ [shop.root]: 'TRUST_FOLDER' }) });
  return shop;
}

async function listFailures(shop: Project): Promise<string> {
  const { stdout, exitCode } = await shop.paqad(['doctor', '--json']);
  const { checks, overall_status } = JSON.parse(stdout) as Diagnosis;
  const failures = checks.filter(({ status }) => status === 'fail');
  expect([exitCode, overall_status === 'fail']).toEqual(failures.length > 0 ? [1, true] : [0, false]);
  return failures.map(({ detail, remediation }) => `${detail} ${remediation}`).join('\n');
}

function editHooks({ world: { home } }: Project, file: string, edit: (settings: any) => unknown) {
  const settings = JSON.parse(home.read(file));
  edit(settings);
  home.write({ [file]: JSON.stringify(settings) });
}

test('a healthy project passes, and running its hooks leaves no session, card or change', async () => {
  const shop = await onboardShop();
  shop.commit();
  await shop.paqad(['mode', 'step']);
  const dashboard = await openDashboard(shop);
  const { stdout, exitCode } = await shop.paqad(['doctor']);
  expect(stdout).toMatch(
    /ok +Claude Code hook run: paqad \S+ answered[^]*Gemini CLI hook run[^]*a dashboard answers[^]*0 failures/,
  );
  expect(exitCode).toBe(0);
  expect(countJournalRows(shop.world)).toEqual({});
  expect(shop.world.home.has(`${STATE_FOLDER}/sessions`)).toBe(false);
  expect(shop.has('.paqad/ledger')).toBe(false);
  expect(dashboard.card()).toBe('');
});

const FAULTS: [title: string, cause: (shop: Project) => unknown, finding: RegExp][] = [
  ['no user-level hooks', ({ world }) => world.home.remove(CLAUDE), /subfolders and worktrees.*paqad install/],
  ['a missing event', (shop) => editHooks(shop, CLAUDE, ({ hooks }) => delete hooks.Stop), /no paqad hook.* on Stop/],
  [
    'a narrowed matcher',
    (shop) => editHooks(shop, CLAUDE, ({ hooks }) => (hooks.PreToolUse[0].matcher = 'Edit')),
    /some tools only, on PreToolUse/,
  ],
  [
    'a short timeout',
    (shop) => editHooks(shop, CLAUDE, ({ hooks }) => (hooks.Stop[0].hooks[0].timeout = 5)),
    /timeout of Stop/,
  ],
  [
    'a duplicate in one file',
    (shop) => editHooks(shop, CLAUDE, ({ hooks }) => hooks.Stop.push(hooks.Stop[0])),
    /Duplicate hooks for Stop/,
  ],
  [
    'a duplicate under another name',
    (shop) => editHooks(shop, GEMINI, ({ hooks }) => (hooks.AfterTool[0].hooks[0].name = 'mine')),
    /AfterTool would be handled twice/,
  ],
  ['a malformed file', (shop) => shop.write({ [CLAUDE]: '{\n"hooks": }' }), /no hooks from .*line 2/],
  [
    'disableAllHooks',
    (shop) => shop.write({ '.claude/settings.local.json': '{"disableAllHooks":true}' }),
    /disableAllHooks in .*local/,
  ],
  ['an untrusted Gemini folder', ({ world }) => world.home.remove('.gemini/trustedFolders.json'), /does not trust/],
  [
    'a missing launcher',
    ({ world }) => world.home.remove(`${STATE_FOLDER}/bin`),
    /did not answer a sample call: it printed nothing/,
  ],
  [
    'a damaged copy',
    ({ world: { home } }) => home.remove(`${STATE_FOLDER}/copies/${home.read(`${STATE_FOLDER}/current`).trim()}/hook`),
    /did not answer a sample call: Error: ENOENT/,
  ],
  [
    'version skew',
    ({ world }) => world.run([process.execPath, makeRelease(world, 'next', '9.0.0').path('dist/paqad.cjs'), 'update']),
    /the hook runs paqad 9\.0\.0/,
  ],
  [
    'an unapproved command',
    (shop) => shop.write({ '.paqad/project-profile.yaml': 'commands:\n  test: make other\n' }),
    /test \(make other\).*paqad join/,
  ],
  ['a bad setting', (shop) => shop.write({ '.paqad/.config': 'stages_mode=stric' }), /\.config:1: "stric"/],
  ['paqad switched off', (shop) => shop.paqad(['disable']), /switched off by \.paqad\/\.config:1.*paqad enable/],
  [
    "a file in the socket's place",
    ({ world }) => world.home.write({ [`${STATE_FOLDER}/tui.sock`]: '' }),
    /not a socket/,
  ],
];

test.each(FAULTS)('doctor fails on %s', async (_title, cause, finding) => {
  const shop = await onboardShop();
  await cause(shop);
  expect(await listFailures(shop)).toMatch(finding);
});

test("a rule's own flag is no bad setting, and nobody else's hook is run", async () => {
  const shop = await onboardShop();
  shop.write({
    'docs/instructions/rules/payments.md': '<!-- gate: payments -->\n# Payments\n',
    '.paqad/.config': 'payments=true\nrag_enabled=false',
    '.claude/settings.local.json': JSON.stringify({
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'paqad hook claude-code; touch ran' }] }] },
    }),
  });
  expect(await listFailures(shop)).toBe('');
  expect(shop.has('ran')).toBe(false);
});
