import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { BUNDLE, read, run, startSession } from '../support/index.ts';
import { loadedSession, longRule, obeyRefusals, ruleProject, RULES } from './rule-projects.ts';

const CART = '# Cart\n<!-- trigger: src/cart/** -->\nKeep cents.\nRound last.\n';
const FILES = { [`${RULES}/always.md`]: '# Always\nBe brief.\n', [`${RULES}/shop/cart.md`]: CART };
const LOAD = run(`${BUNDLE} rules load src/cart/a.js`);

test.each(HOST_IDS)('on %s one command from the refusal loads the framework and the rules', async (host) => {
  const session = await startSession(await ruleProject(FILES), host);
  expect(await obeyRefusals(session, 'src/cart/a.js')).toEqual([expect.stringMatching(/rules load src\/cart\/a.js$/)]);
});

test('load covers the always-on rules, and a triggered rule stops only the source that it covers', async () => {
  const session = await loadedSession(FILES);
  expect((await session.write('src/other.js', 'x')).refused).toBe(false);
  expect((await session.write('src/cart/README.md', 'x')).refused).toBe(false);
  expect((await session.write('src/cart/a.js', 'x')).reason).toContain(`${RULES}/shop/cart.md`);
  expect((await session.shell('echo x > src/cart/a.js')).reason).toContain(`${RULES}/shop/cart.md`);
});

test('a changed rule has to be loaded again, and a new one stops only its own paths', async () => {
  const session = await loadedSession(FILES);
  await session.perform(LOAD);
  session.project.write({ [`${RULES}/db.md`]: '<!-- trigger: db/** -->\nNo drops.' });
  expect((await session.write('src/cart/a.js', 'x')).refused).toBe(false);
  expect((await session.write('db/a.js', 'x')).refused).toBe(true);
  session.project.write({ [`${RULES}/shop/cart.md`]: CART.replace('cents', 'pence') });
  expect((await session.write('src/cart/a.js', 'x')).refused).toBe(true);
});

test.each([
  `${BUNDLE} rules load src/cart/a.js > /dev/null`,
  `${BUNDLE} rules load src/cart/a.js | head -n 6`,
  `true || ${BUNDLE} rules load src/cart/a.js`,
  `${BUNDLE} rules load src/other.js`,
  `head -n 3 ${RULES}/shop/cart.md`,
  `seq 9000 && ${BUNDLE} rules load src/cart/a.js`,
])('text that the model did not see is not loaded: %s', async (command) => {
  const session = await loadedSession(FILES);
  await session.perform(run(command));
  expect((await session.write('src/cart/a.js', 'x')).refused).toBe(true);
});

test.each([read(`${RULES}/shop/cart.md`), run(`cat ${RULES}/shop/cart.md`)])(
  "reading a rule's file loads it ($kind)",
  async (action) => {
    const session = await loadedSession(FILES);
    await session.beforeTool(action);
    await session.afterTool({ output: CART });
    expect((await session.write('src/cart/a.js', 'x')).refused).toBe(false);
  },
);

test('sessions and subagents load for themselves, and a compaction resets only its own', async () => {
  const first = await loadedSession(FILES);
  await first.perform(LOAD);
  const second = await startSession(first.project);
  expect((await second.write('src/cart/a.js', 'x')).reason).toContain('cart.md');
  first.fields = { agent_id: 'a1', agent_type: 'general-purpose' };
  expect((await first.write('src/cart/a.js', 'x')).reason).toContain('cart.md');
  first.fields = {};
  expect((await first.write('src/cart/a.js', 'x')).refused).toBe(false);
  await first.start('compact');
  expect((await first.write('src/cart/a.js', 'x')).reason).toContain('cart.md');
});

test('rules too long for one output are loaded over several calls', async () => {
  const session = await startSession(
    await ruleProject({ [`${RULES}/always.md`]: longRule(400), [`${RULES}/cart.md`]: longRule(250, CART) }),
  );
  const commands = await obeyRefusals(session, 'src/cart/a.js');
  expect(commands.length).toBeGreaterThan(2);
  expect(commands.join()).toContain('--part 2');
});

test('a host that cuts a load is given shorter parts', async () => {
  const session = await loadedSession({ [`${RULES}/cart.md`]: longRule(150, CART) }, {}, 'codex-cli');
  const { stdout } = await session.project.paqad(['rules', 'load', 'src/cart/a.js']);
  await session.beforeTool(LOAD);
  await session.afterTool({ output: `${stdout.slice(0, 5000)}…5900 chars truncated…${stdout.slice(-5000)}` });
  const commands = await obeyRefusals(session, 'src/cart/a.js');
  expect(commands).toEqual(Array(2).fill(expect.stringContaining('--short')));
});

test('the remedy runs as printed from a subfolder, for a path with a quote', async () => {
  const session = await loadedSession(FILES);
  session.project = session.project.subfolder('src');
  expect(await obeyRefusals(session, "cart/it's here.js")).toHaveLength(1);
});

test('the remedy names another checkout when the file is there', async () => {
  const session = await loadedSession(FILES);
  const path = session.project.worktree('fix').path('src/cart/a.js');
  expect((await session.write(path, 'x')).reason).toContain('--project-root');
  expect(await obeyRefusals(session, path)).toHaveLength(1);
});

test('a gated rule applies only while its setting is on', async () => {
  const project = await ruleProject({ [`${RULES}/rag.md`]: '<!-- gate: rag_enabled -->\nCite sources.' });
  expect((await project.paqad(['rules', 'load'])).stdout).toBe(`No rule in ${RULES} is always on.`);
  project.write({ '.paqad/.config': 'rag_enabled=true\n' });
  expect((await project.paqad(['rules', 'load'])).stdout).toContain('Cite sources.');
});

test('a rule saved on Windows reads the same, and a link out of the project is not followed', async () => {
  const project = await ruleProject(FILES);
  const load = async () => (await project.paqad(['rules', 'load', 'src/cart/a.js'])).stdout;
  const clean = await load();
  project.write({ [`${RULES}/shop/cart.md`]: `\uFEFF${CART.replaceAll('\n', '\r\n')}` });
  expect(await load()).toBe(clean);
  project.world.write({ 'private.txt': 'Private words' });
  symlinkSync(project.world.path('private.txt'), project.path(RULES, 'link.md'));
  expect(await load()).toContain('link.md\npaqad cannot read this rule: it is a link to a place outside the project');
});

test("a compaction that shows only in Gemini CLI's transcript resets the rules too", async () => {
  const session = await loadedSession(FILES, {}, 'gemini-cli');
  await session.prompt();
  await session.perform(LOAD);
  const row = { id: 'm1', type: 'gemini', content: [{ text: 'Got it. Thanks for the additional context!' }] };
  session.project.world.write({ [session.transcriptPath]: `${JSON.stringify(row)}\n` });
  await session.perform(run(`${BUNDLE} load`));
  expect((await session.write('src/cart/a.js', 'x')).reason).toContain('cart.md');
});

test('rules loaded before the framework stay loaded', async () => {
  const session = await startSession(await ruleProject(FILES));
  await session.perform(LOAD);
  await session.perform(run(`${BUNDLE} load`));
  expect((await session.write('src/cart/a.js', 'x')).refused).toBe(false);
});
