import { spawn } from 'node:child_process';
import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, type World } from '../support/index.ts';

const STATE = '.local/state/paqad';
const THEIRS = `{
  "model": "opus",
  "hooks": {
    "PreToolUse": [{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint" }] }]
  }
}
`;

/** A world whose `PATH` has no agent but the ones that the test adds. */
function createBareWorld() {
  const world = createWorld({ homeName: 'my home' });
  mkdirSync(world.path('bin'));
  const paqad = (args: string[], env = {}) => world.paqad(args, { env: { PATH: world.path('bin'), ...env } });
  return { world, paqad };
}

function addProgram(world: World, name: string, script: string) {
  world.write({ [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(world.path('bin', name), 0o755);
}

test('installing twice and uninstalling keeps the other hooks in CLAUDE_CONFIG_DIR, with no duplicates', async () => {
  const { world, paqad } = createBareWorld();
  world.write({ 'work/settings.json': THEIRS });
  const env = { CLAUDE_CONFIG_DIR: world.path('work') };

  expect(await paqad(['install'], env)).toMatchObject({ exitCode: 0, stderr: '' });
  const installed = world.read('work/settings.json');
  expect(JSON.parse(installed).hooks.PreToolUse).toMatchObject([{ matcher: 'Bash' }, { hooks: [{ timeout: 3600 }] }]);
  expect(['.claude', '.codex', '.gemini'].filter((folder) => world.home.has(folder))).toEqual([]);

  const { ino } = statSync(world.path('work/settings.json'));
  expect((await paqad(['install'], env)).stdout).toMatch(/already installed.*\nClaude Code: hooks are up to date/);
  expect(statSync(world.path('work/settings.json')).ino).toBe(ino);

  // Without the variable: the file is remembered.
  expect((await paqad(['uninstall'])).exitCode).toBe(0);
  expect(world.read('work/settings.json')).toBe(THEIRS);
  expect(['bin', 'current', 'copies'].filter((name) => world.home.has(`${STATE}/${name}`))).toEqual([]);
  expect((await paqad(['uninstall'])).stdout).toBe('Found nothing to remove.');
});

test('a malformed file is left as it is and named with its line and cause, and other hosts are still set up', async () => {
  const { world, paqad } = createBareWorld();
  const broken = '{\n  "model": "opus"\n  "theme": "dark"\n}\n';
  world.home.write({ '.claude/settings.json': broken, '.gemini/settings.json': '' });
  for (const command of ['install', 'uninstall']) {
    const { exitCode, stdout } = await paqad([command]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain(
      `${world.home.path('.claude/settings.json')} was left as it is: line 3, column 3: comma expected`,
    );
    expect(world.home.read('.claude/settings.json')).toBe(broken);
    expect(world.home.read('.gemini/settings.json').includes('BeforeTool')).toBe(command === 'install');
  }
});

test('a linked, private file with a byte order mark, CRLF and comments keeps all of them', async () => {
  const { world, paqad } = createBareWorld();
  const saved = '\uFEFF{\r\n  // mine\r\n  "description": "x"\r\n}\r\n';
  world.write({ 'dotfiles/hooks.json': saved });
  chmodSync(world.path('dotfiles/hooks.json'), 0o600);
  mkdirSync(world.path('codex'));
  symlinkSync(world.path('dotfiles/hooks.json'), world.path('codex/hooks.json'));

  const { stdout } = await paqad(['install'], { CODEX_HOME: world.path('codex') });
  expect(stdout).toContain('Codex CLI ignores this file while it has comments.');
  expect(stdout).toContain('Codex CLI ignores this file while it has a byte order mark.');
  expect(stdout).toContain('Hooks need review');
  expect(world.read('dotfiles/hooks.json')).toMatch(/^\uFEFF\{\r\n {2}\/\/ mine\r\n[^]*PreToolUse/);
  expect(world.read('dotfiles/hooks.json')).not.toMatch(/[^\r]\n/);

  await paqad(['uninstall']);
  expect(world.read('dotfiles/hooks.json')).toBe(saved);
  expect(lstatSync(world.path('codex/hooks.json')).isSymbolicLink()).toBe(true);
  expect(statSync(world.path('dotfiles/hooks.json')).mode & 0o777).toBe(0o600);
});

test('a file that is not UTF-8, and a link to nothing, are left alone', async () => {
  const { world, paqad } = createBareWorld();
  world.home.write({ '.claude/settings.json': Buffer.from('\uFEFF{}', 'utf16le'), '.codex/config.toml': '' });
  symlinkSync('gone', world.home.path('.codex/hooks.json'));
  expect((await paqad(['install'])).stdout).toMatch(
    /it is not UTF-8 text[^]*it is a link to a file that does not exist/,
  );
});

test('uninstalling one host removes the file that install made for it, and keeps the copy for the other', async () => {
  const { world, paqad } = createBareWorld();
  await paqad(['install', '--providers', 'gemini-cli', 'codex-cli'], { GEMINI_CLI_HOME: world.path('g') });
  expect(world.has('g/.gemini/settings.json')).toBe(true);
  await paqad(['uninstall', '--providers', 'gemini-cli']);
  expect(world.has('g/.gemini/settings.json')).toBe(false);
  expect(world.home.has('.codex/hooks.json') && world.home.has(`${STATE}/bin/paqad`)).toBe(true);
});

test("Claude Code's recent events follow its release, and stay when the release cannot be asked", async () => {
  const { world, paqad } = createBareWorld();
  const installFor = async (script: string) => {
    addProgram(world, 'claude', script);
    await paqad(['install']);
    const { hooks } = JSON.parse(world.home.read('.claude/settings.json'));
    return ['PostToolBatch', 'Interrupt'].filter((event) => event in hooks);
  };
  expect(await installFor('exit 1')).toEqual(['PostToolBatch']);
  expect(await installFor('echo "2.1.358 (Claude Code)"')).toEqual(['PostToolBatch', 'Interrupt']);
  expect(await installFor('exit 1')).toEqual(['PostToolBatch', 'Interrupt']);
  expect(await installFor('echo "2.1.90 (Claude Code)"')).toEqual([]);
});

test('install names a running agent that needs a restart, and a setting that turns hooks off', async () => {
  const world = createWorld();
  world.write({ 'gemini.js': 'process.stdin.resume()' });
  world.home.write({ '.gemini/settings.json': '{"hooksConfig": {"enabled": false}}' });
  const agent = spawn(process.execPath, [world.path('gemini.js')]);
  world.onClose(() => agent.kill());
  const { stdout } = await world.paqad(['install', '--providers', 'gemini-cli']);
  expect(stdout).toMatch(new RegExp(`Restart Gemini CLI \\(pid [\\d, ]*\\b${agent.pid}\\b`));
  expect(stdout).toContain('"hooksConfig.enabled" in this file turns all hooks off.');
});

test('with no host found, or an unknown one named, nothing is written and the choices are listed', async () => {
  const { world, paqad } = createBareWorld();
  for (const args of [['install'], ['install', '--providers', 'claude']]) {
    expect(await paqad(args)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('claude-code, codex-cli, gemini-cli'),
    });
  }
  expect(world.home.has(STATE)).toBe(false);
});
