import { renameSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { closeChange } from '../../src/stages/open-change.ts';
import { changeOf, clearGates, followRefusal, loadFramework, PAQAD } from '../support/cleared.ts';
import { createWorld, replace, run, startSession, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const files = { 'src/cart.ts': 'export const total = 1;\n', '.gitignore': 'dist/\ntmp/\n' };
const lines = (count) => Array.from({ length: count }, (_, index) => `export const n${index} = 0;\n`).join('');
const start = async (host?, config?) => startSession(await onboardedProject(createWorld(), { files, config }), host);
const startFast = async (host?, config?) => {
  const session = await start(host, config);
  await session.perform(run(`${PAQAD} load && ${PAQAD} stage end planning --lane fast --note 'Fix the total.'`));
  return session;
};

describe.each(HOST_IDS)('on %s', (host) => {
  test('a one-line fix costs one refusal and one command, whose note is about the request', async () => {
    const session = await start(host);
    await session.prompt('Fix #12: the cart\'s `total` is $(wrong)\nand "low"');
    const fix = replace('src/cart.ts', '= 1', '= 2');
    const { reason } = await session.perform(fix);
    expect(reason).not.toMatch(/stages_mode|disable|waive/);
    await followRefusal(session, reason);
    expect((await session.perform(fix)).refused).toBe(false);
    expect(changeOf(session)).toMatchObject({
      lane: 'fast',
      issue: '#12',
      size: { files: ['src/cart.ts'], lines: 2 },
      stages: {
        planning: { content: expect.stringMatching(/src\/cart.ts.*total is/) },
        development: { status: 'active' },
      },
    });
  });

  test('a large edit needs specification too', async () => {
    const session = await start(host);
    await followRefusal(session, (await session.write('src/big.ts', lines(51))).reason);
    expect((await session.write('src/big.ts', lines(51))).refused).toBe(false);
    expect(changeOf(session)).toMatchObject({ lane: 'full', stages: { specification: { status: 'done' } } });
  });
});

test('documents, ignored output, folders and files elsewhere need no stages; code under docs does', async () => {
  const session = await start();
  await loadFramework(session);
  for (const action of [
    write('docs/guide.md', 'x'),
    write('../other.ts', 'x'),
    run('echo x > test.log'),
    run('mkdir -p docs/new'),
  ]) {
    expect((await session.perform(action)).reason).toBeUndefined();
  }
  expect(changeOf(session)).toBeUndefined();
  for (const action of [write('docs/build.js', 'x'), run('sed -i s/1/2/ src/cart.ts'), run('rm src/cart.ts')]) {
    expect((await session.perform(action)).reason).toContain('Planning and specification are not recorded');
  }
});

test('logs and ignored files need no loading, rules or stages, and open no change', async () => {
  const rule = { 'docs/instructions/rules/style.md': '# Style\nUse const.\n' };
  const session = await startSession(await onboardedProject(createWorld(), { files: { ...files, ...rule } }));
  for (const action of [run('rm -rf dist'), run('echo ok | tee out.log'), write('tmp/try.js', lines(60))]) {
    expect((await session.perform(action)).reason).toBeUndefined();
  }
  expect(changeOf(session)).toBeUndefined();
  expect((await session.perform(run('echo x | tee out.log src/new.ts'))).reason).toContain('so src/new.ts cannot');
});

test('a project that a repository further up ignores as a whole keeps its gates', async () => {
  const shop = await onboardedProject(createWorld(), { files });
  renameSync(shop.path('.git'), shop.path('../.git'));
  shop.write({ '../.gitignore': '*\n' });
  const { reason } = await (await startSession(shop)).write('src/new.ts', 'x');
  expect(reason).toMatch(/has not loaded[^]*so src\/new.ts cannot/);
});

test('a long scratch file in an ignored folder does not end the fast lane', async () => {
  const session = await startFast();
  expect((await session.write('tmp/try.js', lines(60))).refused).toBe(false);
  expect(changeOf(session)).toMatchObject({ lane: 'fast', size: { files: [], lines: 0 } });
});

test('having git ignore a file needs stages too', async () => {
  const session = await start();
  await loadFramework(session);
  for (const file of ['.gitignore', 'src/.gitignore', '.git/info/exclude']) {
    expect((await session.perform(run(`echo new.ts >> ${file}`))).reason).toContain(`so ${file} cannot`);
  }
});

test('a write counts for where a link leads, even to nothing yet, and a delete for the link', async () => {
  const shop = await onboardedProject(createWorld(), { files });
  const links = {
    'notes.md': 'src/new.ts',
    'cart.md': 'src/cart.ts',
    'src/guide.ts': '../guide.md',
    'loop.md': 'x/../loop.md',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, shop.path(name));
  const session = await startSession(shop);
  await loadFramework(session);
  for (const action of [write('notes.md', 'x'), run('echo x > notes.md')]) {
    expect((await session.perform(action)).reason).toContain('so src/new.ts cannot');
  }
  expect((await session.perform(run('rm src/guide.ts'))).reason).toContain('so src/guide.ts cannot');
  expect((await session.perform(run('echo x | tee loop.md src/a.ts'))).reason).toContain('so src/a.ts cannot');
  expect((await session.perform(run('rm cart.md'))).reason).toBeUndefined();
});

test('the fast lane ends at the fourth source file', async () => {
  const session = await startFast();
  for (const name of ['a', 'b', 'c', 'a'])
    expect((await session.perform(write(`src/${name}.ts`, 'x\n'))).refused).toBe(false);
  const { reason } = await session.write('src/d.ts', 'x\n');
  expect(reason).toMatch(/Specification is not recorded.*past the fast lane/);
  await followRefusal(session, reason);
  await session.perform(write('src/d.ts', 'x\n'));
  expect(changeOf(session)?.lane).toBe('full');
});

test('the fast lane ends past 50 lines, also when a shell wrote them', async () => {
  const session = await startFast();
  await session.perform(write('src/a.ts', lines(48)));
  await session.perform(run('sed -i s/1/2/ src/cart.ts'));
  expect(changeOf(session)).toMatchObject({ lane: 'fast', size: { lines: 50 } });
  expect((await session.edit('src/cart.ts', '2', '3')).refused).toBe(true);
  await session.perform(run('echo more >> src/a.ts'));
  expect(changeOf(session)?.lane).toBe('full');
});

test('full_lane_default closes the fast lane', async () => {
  const session = await startFast('claude-code', { full_lane_default: true });
  await followRefusal(session, (await session.write('src/a.ts', 'x\n')).reason);
  expect(changeOf(session)?.stages.specification.recorded).toBe(true);
});

test.each([
  ['warn', expect.stringContaining('without planning and specification')],
  ['off', undefined],
])('stages_mode=%s lets the edit through', async (stages_mode, context) => {
  const session = await start('claude-code', { stages_mode });
  await loadFramework(session);
  expect(await session.write('src/a.ts', 'x\n')).toMatchObject({ refused: false, context });
});

test('a change outlives turns, resume and /clear, until it is closed', async () => {
  const session = await start();
  await clearGates(session);
  const id = changeOf(session)!.id;
  await session.stop();
  await session.start('resume');
  await session.clear();
  expect((await (await startSession(session.project)).prompt()).context).not.toContain('--change');
  await loadFramework(session);
  expect((await session.write('src/a.ts', 'x\n')).refused).toBe(false);
  closeChange(session.project.root, id, 'committed');
  await followRefusal(session, (await session.write('src/a.ts', 'x\n')).reason);
  expect(changeOf(session)?.id).toMatch(new RegExp(`^(?!${id})C-`));
});

test('a new session is offered the change that another left, and not given it', async () => {
  const first = await start();
  await clearGates(first);
  await first.end();
  const second = await startSession(first.project, 'codex-cli');
  const { context = '' } = await second.prompt();
  expect(changeOf(second)).toBeUndefined();
  await second.perform(run(/go on with it, run `(.+)`/.exec(context)![1]!));
  expect(changeOf(second)?.id).toBe(changeOf(first)?.id);
});

test('an edit in another checkout needs stages there, and the printed commands record them there', async () => {
  const session = await start('gemini-cli');
  await clearGates(session);
  const target = session.project.worktree('fix').path('src/a.ts');
  const { reason } = await session.write(target, 'x\n');
  expect(reason).toContain('--project-root');
  await followRefusal(session, reason);
  expect((await session.write(target, 'x\n')).refused).toBe(false);
});
