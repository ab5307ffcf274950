import { expect, onTestFinished, test, vi } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { openProject } from '../../src/project/project.ts';
import { runScript } from '../../src/rules/scripts/run-script.ts';
import { readScriptMap } from '../../src/rules/scripts/script-map.ts';
import { listUnloadedRules, runRuleScripts } from '../../src/rules/turn-end.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import type { Files } from '../support/folder.ts';
import { BUNDLE, patch, run, type Project } from '../support/index.ts';
import { exampleFiles, loadedSession, ruleProject, RULES, scriptFiles, SCRIPTS } from './rule-projects.ts';

const OLD = { 'src/a.js': 'one();\ndebugger;\ntwo();\n' };

async function strictSession(files: Files, host?: HostId) {
  const session = await loadedSession({ ...OLD, ...files }, { rule_compliance: 'strict' }, host);
  await session.perform(run(`${BUNDLE} rules load src/a.js`));
  return session;
}

function open(project: Project) {
  vi.stubEnv('HOME', project.world.home.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  return openProject(project.root, undefined, {});
}

function endTurn(project: Project, changed: Files) {
  const before = new Map(
    Object.keys(changed).map((path) => [path, project.has(path) ? project.read(path) : undefined]),
  );
  project.write(changed);
  return runRuleScripts(open(project), [...before.keys()], (path) => before.get(path));
}

test.each(HOST_IDS)('under strict, %s is refused only the finding that its edit adds', async (host) => {
  const session = await strictSession(exampleFiles(), host);
  const { reason } = await session.edit('src/a.js', 'two();', 'two();\ndebugger;');
  expect(reason).toContain('RL-deb6. Correct it and send it again:\n  src/a.js:4: Remove this debugger statement.');
  expect(reason).not.toContain('a.js:2');
  expect((await session.edit('src/a.js', 'one();', 'zero();\none();')).refused).toBe(false);
  expect((await session.edit('src/a.js', 'debugger;', 'fixed();')).refused).toBe(false);
  expect(session.project.git('status', '--porcelain')).toBe('');
});

test('a move with an old finding passes, and a heredoc is judged like an edit', async () => {
  const session = await strictSession(exampleFiles(), 'codex-cli');
  const move = patch('*** Update File: src/a.js', '*** Move to: lib/b.js', '@@', '-one();', '+uno();');
  expect((await session.beforeTool(move)).refused).toBe(false);
  expect((await session.shell("cat >> src/a.js <<'END'\ndebugger;\nEND")).reason).toContain('src/a.js:4');
  expect((await session.shell("echo 'debugger;' > src/new.js")).reason).toContain('src/new.js:1');
  expect((await session.shell('date > src/new.js')).refused).toBe(false);
});

test('a heuristic finding only warns', async () => {
  const session = await strictSession(exampleFiles());
  const reply = await session.write('src/b.js', 'try { go(); } catch {}\n');
  expect(reply).toMatchObject({ refused: false, context: expect.stringContaining('may break rule RL-ca7c') });
});

test('a crashed script refuses nothing and is reported, and a changed one does not run', async () => {
  const session = await strictSession(scriptFiles('throw new Error("Out of order");'));
  const crashed = await session.write('src/b.js', 'x');
  expect(crashed).toMatchObject({ refused: false, context: expect.stringContaining('Error: Out of order') });
  session.project.write(scriptFiles(`fs.writeFileSync(${JSON.stringify(session.project.path('ran'))}, '');`));
  const changed = await session.write('src/b.js', 'x');
  expect(changed).toMatchObject({ refused: false, context: expect.stringContaining('has not approved') });
  expect(session.project.has('ran')).toBe(false);
});

test('under warn an edit passes, and the end of the turn tells new findings from old', async () => {
  const session = await loadedSession({ ...exampleFiles(), ...OLD });
  await session.perform(run(`${BUNDLE} rules load src/a.js`));
  const content = `if (a) debugger;\ntry { go(); } catch (error) {}\nlog('debugger;'); // debugger;\n${OLD['src/a.js']}`;
  expect((await session.write('src/a.js', content)).decision).toBe('none');
  expect((await endTurn(session.project, { 'src/a.js': content })).findings).toMatchObject([
    { ruleId: 'RL-deb6', line: 1, kind: 'deterministic', added: true },
    { ruleId: 'RL-deb6', line: 5, kind: 'deterministic', added: false },
    { ruleId: 'RL-ca7c', line: 2, kind: 'heuristic', added: true },
  ]);
});

test('with rule_compliance off nothing runs', async () => {
  const project = await ruleProject(exampleFiles(), { rule_compliance: 'off' });
  expect(await endTurn(project, OLD)).toEqual({ ran: 0, findings: [], crashes: [], unapproved: [] });
});

test('a whole-tree script sees every file and no credential, and its report counts despite its exit code', async () => {
  const body = `
    const message = (file) => fs.readFileSync(projectRoot + '/' + file, 'utf8').slice(0, 3) + (process.env.OPENAI_API_KEY ?? '');
    report(files.filter((file) => file.startsWith('src/')).map((file) => ({ file, message: message(file), severity: 'low' })));
    process.exitCode = 1;`;
  const project = await ruleProject({ ...scriptFiles(body, { scope: 'whole-tree' }), ...OLD });
  vi.stubEnv('OPENAI_API_KEY', 'placeholder');
  expect((await endTurn(project, { 'src/b.js': 'new' })).findings).toMatchObject([
    { file: 'src/a.js', message: 'one', added: false },
    { file: 'src/b.js', message: 'new', added: true },
  ]);
});

test.each([
  ['a stray key', scriptFiles('report([{ file: "a", message: "b", severity: "low", fix: 1 }]);'), 'findings.0.fix'],
  ['output that is not JSON', scriptFiles('console.log("Fine");'), 'its output is not a report'],
  ['endless output', scriptFiles('console.log("x".repeat(9e6));'), 'more than 8 MB'],
  ['a missing program', scriptFiles('// requires: {"binaries": ["no-such-tool"]}'), 'it needs no-such-tool'],
  ['a file outside the approved folder', scriptFiles('', { path: `${SCRIPTS}/../../../src/a.js` }), 'no such script'],
  ['an unknown kind', scriptFiles('', { kind: 'exact' }), 'rules.0.scripts.0.kind'],
  ['a map that is not YAML', { [`${RULES}/rule-script-map.yml`]: 'rules: [' }, 'line 1'],
])('%s is a crash with its cause', async (_title, files, cause) => {
  const report = await endTurn(await ruleProject(files), OLD);
  expect(report).toMatchObject({ ran: 0, findings: [], crashes: [{ cause: expect.stringContaining(cause) }] });
});

test('a script that never ends is stopped', async () => {
  const { root } = await ruleProject(scriptFiles('setInterval(() => {}, 1000);'));
  const running = runScript(root, readScriptMap(root)[0]!, { projectRoot: root, files: [] }, 200);
  await expect(running).rejects.toThrow('it did not finish within 0.2 s');
});

test("the end of a turn lists rules never loaded, and counts a subagent's load from before a compaction", async () => {
  const session = await loadedSession({ [`${RULES}/cart.md`]: '<!-- trigger: src/** -->\nKeep cents.' });
  const list = (path: string) => listUnloadedRules(open(session.project), sessionKey(session.host, session.id), [path]);
  expect([list('src/a.js'), list('src/README.md')]).toEqual([[`${RULES}/cart.md`], []]);
  session.fields = { agent_id: 'a1', agent_type: 'general-purpose' };
  await session.perform(run(`${BUNDLE} rules load src/a.js`));
  session.fields = {};
  await session.start('compact');
  expect(list('src/a.js')).toEqual([]);
});
