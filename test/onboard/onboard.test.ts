import { chmodSync, lstatSync, statSync, symlinkSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { PROVIDER_IDS, PROVIDERS } from '../../src/onboard/providers.ts';
import { findCheckout } from '../../src/project/checkout.ts';
import { readChecks } from '../../src/trust/profile.ts';
import { createWorld } from '../support/index.ts';
import { Project } from '../support/project.ts';
import { readTree } from '../support/tree.ts';

const NODE = { 'package.json': '{"scripts":{"test":"node --test","build":"tsc"},"dependencies":{"react":"19"}}' };
const onboard = (project: Project, ...providers: string[]) =>
  project.paqad(['onboard', '--yes', '--providers', ...providers]);

test('all eleven tools are set up and listed, with no machine path, and a second run changes nothing', async () => {
  const world = createWorld();
  const shop = world.project('shop', { ...NODE, 'src/a.js': '' });
  const { stdout, exitCode } = await onboard(shop.subfolder('src'), ...PROVIDER_IDS);
  expect(exitCode).toBe(0);
  const tree = readTree(shop);
  for (const id of PROVIDER_IDS) expect(tree[PROVIDERS[id].entryFile]).toMatch(/framework-path\.txt[^]*switched off/);
  for (const path of Object.keys(tree).slice(0, -2)) expect(stdout).toContain(`created  ${path}`);
  expect(Object.values(tree).join()).not.toContain(world.root);
  expect(stdout).toMatch(/\$ npm test[^]*Hooks need review[^]*co-author line is left out[^]*Approved 1 command/);
  expect(tree['.claude/settings.mcp.json']).toContain('playwright');
  expect(shop.git('status', '--short', '--ignored', '-uall').match(/(?<=!! ).*/g)).toEqual([
    '.claude/settings.hooks.json',
    '.claude/settings.json',
    '.codex/hooks.json',
    '.codex/settings.hooks.json',
    '.gemini/settings.hooks.json',
    '.gemini/settings.json',
  ]);
  const framework = `${tree['.paqad/framework-path.txt']?.trim().slice(2)}/AGENT-BOOTSTRAP.md`;
  expect(world.home.read(framework)).toContain('paqad stage');
  expect(world.home.read('.claude/agents/paqad-documentation-sync.md')).toContain('Bash, Edit, Write\n');
  expect(parseToml(world.home.read('.codex/agents/paqad-planning.toml')).name).toBe('paqad-planning');

  shop.commit();
  const home = readTree(world.home);
  expect((await shop.paqad(['onboard'])).stdout).toContain('Every file is up to date');
  expect([readTree(shop), readTree(world.home)]).toEqual([tree, home]);
});

test('a dry run lists the files, and writes and approves nothing', async () => {
  const world = createWorld();
  const shop = world.project('shop', NODE);
  const { stdout } = await shop.paqad(['onboard', '--dry-run', '--yes', '--providers', 'gemini-cli']);
  expect(stdout).toMatch(/created {2}GEMINI\.md[^]*nothing was written/);
  expect([readTree(shop), readTree(world.home)]).toEqual([NODE, {}]);
});

test('without a terminal, an unknown stack outside git needs no input', async () => {
  const world = createWorld();
  const notes = new Project(world, world.path('notes'));
  const { stdout, exitCode } = await notes.paqad(['onboard']);
  expect(stdout).toMatch(/has no checks[^]*not a git repository/);
  expect([exitCode, findCheckout(notes.root).onboarded]).toEqual([0, true]);
});

test('the home folder is refused, and a repository inside a project becomes a project of its own', async () => {
  const world = createWorld();
  const refused = await world.paqad(['onboard'], { cwd: world.home.root });
  expect([refused.exitCode, refused.stderr]).toEqual([1, expect.stringContaining('your home folder')]);
  expect(readTree(world.home)).toEqual({});

  await onboard(world.project('outer'), 'cursor');
  const inner = world.project('outer/inner');
  await onboard(inner, 'cursor');
  expect(findCheckout(inner.root).root).toBe(inner.root);
});

test("the user's text, comments, line endings, modes and links survive onboarding and its removal", async () => {
  const world = createWorld();
  const shop = world.project('shop', {
    'AGENTS.md': '\uFEFF# Ours\r\n',
    '.aider.conf.yml': 'attribute-author: true\n',
  });
  symlinkSync('AGENTS.md', shop.path('CLAUDE.md'));
  shop.commit();
  shop.write({
    '.gemini/settings.json': '{\n  // mine\n  "theme": "dark"\n}\n',
    '.claude/settings.json': '{\n  "attribution": {\n    "commit": "By us"\n  }\n}\n',
  });
  chmodSync(shop.path('.gemini/settings.json'), 0o640);
  const before = readTree(shop);

  await onboard(shop, 'claude-code', 'codex-cli', 'gemini-cli', 'aider', 'cursor');
  expect(shop.read('AGENTS.md')).toMatch(/^\uFEFF# Ours\r\n\r\n<!-- >>> paqad/);
  expect(shop.read('AGENTS.md').match(/## paqad/g)).toHaveLength(1);
  expect(lstatSync(shop.path('CLAUDE.md')).isSymbolicLink()).toBe(true);
  expect(statSync(shop.path('.gemini/settings.json')).mode & 0o777).toBe(0o640);
  expect(parse(shop.read('.claude/settings.json')).attribution).toMatchObject({ commit: 'By us', pr: '' });
  expect(shop.read('.aider.conf.yml').match(/attribute-(author|committer).*/g)).toEqual([
    'attribute-author: true',
    'attribute-committer: false',
  ]);

  await shop.paqad(['uninstall', '--project', '--providers', 'claude-code']);
  expect(shop.read('AGENTS.md')).toContain('## paqad');
  shop.write({ '.paqad/ledger/events/1.jsonl': '{}\n' });
  expect((await shop.paqad(['uninstall', '--project'])).exitCode).toBe(0);
  const after = readTree(shop);
  expect(after).toMatchObject(before);
  expect(Object.keys(after).filter((path) => !(path in before))).toEqual([
    '.paqad/.gitignore',
    '.paqad/ledger/events/1.jsonl',
    '.paqad/project-profile.yaml',
  ]);
});

test('tracked settings files get no hooks', async () => {
  const world = createWorld();
  const shop = world.project('shop', { '.claude/settings.json': '{}', '.gemini/settings.json': '{}' });
  const { stdout } = await onboard(shop, 'claude-code', 'gemini-cli');
  expect(shop.git('diff', '--name-only')).toBe('');
  expect(shop.read('.claude/settings.local.json')).toContain('PreToolUse');
  expect(shop.git('check-ignore', '.claude/settings.local.json')).not.toBe('');
  expect(world.home.read('.gemini/settings.json')).toContain('BeforeTool');
  expect(stdout).toContain("Gemini CLI's hooks are in your user settings alone");
});

test("attribution leaves the user's own settings in force, and keep takes out what paqad added", async () => {
  const world = createWorld();
  world.home.write({ '.claude/settings.json': '{"attribution":{"pr":"Mine"}}' });
  const shop = world.project();
  await onboard(shop, 'claude-code');
  expect(parse(shop.read('.claude/settings.json')).attribution).toEqual({ commit: '', sessionUrl: false });
  shop.write({ '.paqad/configs/.config.policy': 'ai_attribution=keep\n' });
  await shop.paqad(['join']);
  expect(shop.read('.claude/settings.json')).not.toContain('attribution');
});

test('a malformed file, a lone marker and a committed link that leads outside are named and left alone', async () => {
  const world = createWorld();
  world.write({ 'private.txt': 'mine\n' });
  const lone = 'Ours\n<!-- >>> paqad managed entry (do not edit between markers) >>> -->\nOurs too\n';
  const shop = world.project('shop', { 'GEMINI.md': lone });
  symlinkSync('../private.txt', shop.path('CLAUDE.md'));
  shop.commit();
  shop.write({ '.gemini/settings.json': '{\n"a": 1\n"b": 2}' });
  const { stdout, exitCode } = await onboard(shop, 'claude-code', 'gemini-cli');
  expect(exitCode).toBe(1);
  expect(stdout).toContain('CLAUDE.md was left as it is: a link in the repository leads it out');
  expect(stdout).toContain('GEMINI.md was left as it is: line 2');
  expect(stdout).toContain('Set-up is not complete');
  expect(stdout).not.toContain('Commit the files');
  expect(stdout).toContain('.gemini/settings.json was left as it is: line 3, column 1: comma expected');
  expect([world.read('private.txt'), shop.read('GEMINI.md')]).toEqual(['mine\n', lone]);
  expect(shop.read('.claude/settings.json')).toContain('PreToolUse');
});

test('worktrees are guarded, with the same checks, before the onboarding is committed', async () => {
  const shop = createWorld().project('shop', NODE);
  await onboard(shop, 'cursor');
  for (const worktree of [shop.worktree('beside'), shop.worktree('inside', shop.path('trees/inside'))]) {
    expect(findCheckout(worktree.subfolder('src').root)).toMatchObject({ root: worktree.root, onboarded: true });
    expect(readChecks(worktree.root)).toEqual([{ name: 'test', command: 'npm test' }]);
    worktree.write({ '.paqad/ledger/x.jsonl': '' });
    expect(worktree.git('status', '--short')).toBe('');
  }
});

test('a teammate joins from a clone: ignored files return, no tracked file changes, and silence approves nothing', async () => {
  const shop = createWorld().project('shop', NODE);
  await onboard(shop, 'claude-code', 'codex-cli', 'gemini-cli');
  shop.commit({ 'CLAUDE.md': 'Rewritten, without the block.\n' });
  const world = createWorld();
  const clone = new Project(world, world.path('clone'));
  clone.git('clone', shop.root, '.');

  expect((await clone.paqad(['join'])).stdout).toMatch(/\$ npm test[^]*Not approved[^]*paqad join --yes/);
  expect(readTree(clone)).toEqual(readTree(shop));
  expect(clone.git('status', '--short')).toBe('');
  expect(world.home.read('.codex/hooks.json')).toContain('hook codex-cli');
  expect((await clone.paqad(['join', '--yes'])).stdout).toContain('Approved 1 command');
  expect(JSON.parse((await clone.paqad(['join', '--json'])).stdout).unapproved).toEqual([]);
  expect((await world.project('other').paqad(['join'])).stderr).toContain('is not onboarded');
});
