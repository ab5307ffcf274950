import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FRAMEWORK_FOLDER, FRAMEWORK_TEXT } from '../../src/entry/framework-text.ts';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { changeOf, clearGates, followRefusal, loadFramework, PAQAD } from '../support/cleared.ts';
import { createWorld, read, run, startSession, tool } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { addRow } from '../support/transcripts.ts';

const FRAMEWORK_FILE = '.local/state/paqad/framework/AGENT-BOOTSTRAP.md';
const isRefused = async (session) => (await session.write('notes.md', 'x\n')).refused;
const start = async (host?, options?) => startSession(await onboardedProject(createWorld(), options), host);

describe.each(HOST_IDS)('on %s', (host) => {
  test('an edit is refused until the session has run what the refusal prints', async () => {
    const session = await start(host);
    const { reason } = await session.write('notes.md', 'x\n');
    expect(reason).toContain('has not loaded the paqad framework');
    expect((await session.shell('echo x > notes.md')).refused).toBe(true);
    await followRefusal(session, reason);
    expect(await isRefused(session)).toBe(false);
  });

  test('two sessions in one checkout neither clear nor reset each other', async () => {
    const first = await start(host);
    await clearGates(first);
    const second = await startSession(first.project, host);
    expect((await second.write('src/a.ts', 'x\n')).reason).toMatch(/not loaded[^]*Planning and specification/);
    expect((await first.write('src/a.ts', 'x\n')).refused).toBe(false);
    await clearGates(second);
    await first.start('resume');
    expect([await isRefused(first), await isRefused(second)]).toEqual([true, false]);
    expect(changeOf(first)?.id).not.toBe(changeOf(second)?.id);
  });

  test('reading the framework file loads it', async () => {
    const session = await start(host);
    const { home } = session.project.world;
    home.write({ [FRAMEWORK_FILE]: FRAMEWORK_TEXT });
    await session.perform(
      host === 'codex-cli' ? run(`cat ${FRAMEWORK_FOLDER}/AGENT-BOOTSTRAP.md`) : read(home.path(FRAMEWORK_FILE)),
    );
    expect(await isRefused(session)).toBe(false);
  });
});

test('a load that did not run, or whose output the model did not get, does not count', async () => {
  const session = await start('codex-cli');
  session.project.write({ 'copy.md': FRAMEWORK_TEXT, '.paqad/.agent-entry-loaded': '' });
  for (const command of [
    `false && ${PAQAD} load`,
    `${PAQAD} load >/dev/null`,
    `${PAQAD} load | head -3`,
    'cat copy.md',
  ]) {
    await session.perform(run(command));
    expect(await isRefused(session), command).toBe(true);
  }
});

test('a subagent loads for itself, and compaction resets only the one that was compacted', async () => {
  const session = await start();
  await loadFramework(session);
  session.fields = { agent_id: 'a1', agent_type: 'general-purpose' };
  expect((await session.send({ hook_event_name: 'SubagentStart' })).context).toContain(' load`');
  expect(await isRefused(session)).toBe(true);
  await loadFramework(session);
  session.fields = {};
  await session.send({ hook_event_name: 'PreCompact', trigger: 'auto' });
  expect(await isRefused(session)).toBe(true);
  session.fields = { agent_id: 'a1', agent_type: 'general-purpose' };
  expect(await isRefused(session)).toBe(false);
});

test("Gemini CLI's compaction is noticed in its transcript", async () => {
  const session = await start('gemini-cli');
  await loadFramework(session);
  addRow(session, { id: 'm1', type: 'gemini', content: [{ text: 'Got it. Thanks for the additional context!' }] });
  expect((await session.prompt()).context).toContain(' load`');
  expect(await isRefused(session)).toBe(true);
});

test('load prints the framework, in under 4 kB, and the rules that are always on', async () => {
  const shop = await onboardedProject(createWorld(), {
    files: { 'docs/instructions/rules/money.md': '# Money\n\nCount in cents.\n' },
  });
  const { stdout } = await shop.world.paqad(['load', '--project-root', shop.root]);
  expect(stdout).toContain(FRAMEWORK_TEXT);
  expect(stdout).toContain('Count in cents.');
  expect(Buffer.byteLength(FRAMEWORK_TEXT)).toBeLessThan(4000);
});

test('a prompt gets loading instructions, the open change, its next stage and the ticket, within 1 kB', async () => {
  const session = await start();
  await session.perform(run(`${PAQAD} stage end planning --title ${'購'.repeat(200)} --note Plan`));
  const { context = '' } = await session.prompt(`Save UTF-8 names, see SHOP-12. ${'More. '.repeat(5000)}`);
  expect(context).toMatch(/ load`.*Open change: "購.*Next stage: specification.*SHOP-12/);
  expect(Buffer.byteLength(context)).toBeLessThan(1000);
});

test('the next prompt brings an answer that the session has not seen, still within 1 kB', async () => {
  const session = await start();
  await clearGates(session);
  const question = "--category ux-pattern --title 'Where to round?' --context Drift. --option a=Lines --option b=Total";
  await session.perform(run(`${PAQAD} decision create ${question}`));
  await session.start('resume');
  const [packet = ''] = readdirSync(session.project.path('.paqad/decisions/pending'));
  await session.project.paqad(['decision', 'resolve', packet.replace('.json', ''), 'b']);
  const { context = '' } = await session.prompt('Go on with SHOP-12.');
  expect(context).toMatch(/Open change[^]*Total/);
  expect(Buffer.byteLength(context)).toBeLessThan(1000);
});

test('a question in a loaded session with no change gets no context', async () => {
  const session = await start();
  await loadFramework(session);
  expect((await session.prompt('Is color: #123 fine in SHA-256?')).context).toBeUndefined();
});

describe("the agent's own commands", () => {
  test('need no prompt only when the line holds nothing else, and the program is paqad', async () => {
    const world = createWorld();
    const shop = await onboardedProject(world, { files: { paqad: '#!/bin/sh\n', 'bin/paqad': '#!/bin/sh\n' } });
    world.write({ 'bin/paqad': '#!/bin/sh\n' });
    chmodSync(world.path('bin/paqad'), 0o755);
    const withPath = (folder) => startSession(shop, 'claude-code', { env: { PATH: `${folder}:${world.env().PATH}` } });
    const session = await withPath(world.path('bin'));
    for (const command of [
      "paqad load && paqad stage end planning --note 'a; b'",
      `${PAQAD} checks run`,
      'paqad decision wait D-1',
    ]) {
      expect((await session.shell(command)).decision, command).toBe('allowed');
    }
    for (const command of [
      'paqad load && touch /tmp/x',
      'paqad load; ls',
      'paqad stage end planning --note "$(ls)"',
      'paqad stage end planning --note x --session other',
      'NODE_OPTIONS=--inspect paqad load',
      './paqad load',
      'npx paqad load',
      'paqad disable',
      'paqad decision resolve D-1 a',
    ]) {
      expect((await session.shell(command)).decision, command).not.toBe('allowed');
    }
    expect((await (await withPath(shop.path('bin'))).shell('paqad load')).decision).toBe('none');
  });

  test('never take the checks out of a sandbox', async () => {
    const codex = await start('codex-cli');
    expect((await codex.permission(`${PAQAD} load`)).decision).toBe('allowed');
    expect((await codex.permission(`${PAQAD} checks run`)).decision).toBe('none');
    const claude = await startSession(codex.project);
    const unsandboxed = tool('Bash', { command: `${PAQAD} checks run`, dangerouslyDisableSandbox: true });
    expect((await claude.permission(unsandboxed)).decision).toBe('none');
  });

  test("are credited by the host's variable, and to no session when a person runs them", async () => {
    const session = await start('codex-cli');
    await session.project.paqad(['stage', 'end', 'planning', '--note', 'Mine']);
    expect(changeOf(session)).toBeUndefined();
    await session.project.paqad(['stage', 'end', 'planning', '--note', 'Its'], {
      env: { CODEX_SESSION_ID: session.id },
    });
    expect(changeOf(session)?.stages.planning.content).toBe('Its');
  });
});
