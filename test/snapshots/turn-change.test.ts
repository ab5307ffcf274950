import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { findCheckout } from '../../src/project/checkout.ts';
import { readChangeDiffs } from '../../src/snapshots/change-diffs.ts';
import { readContents } from '../../src/snapshots/read-contents.ts';
import { takeSnapshot } from '../../src/snapshots/take-snapshot.ts';
import { listTouchedRoots } from '../../src/snapshots/track.ts';
import { markJudged } from '../../src/snapshots/turn-change.ts';
import { clearGates } from '../support/cleared.ts';
import { Project } from '../support/project.ts';
import { replace, run, startSession, waitUntil, write } from '../support/index.ts';
import { enterWorld, FILES, keyOf, listTurn, readTurn, shell, startCleared, startWork } from './scene.ts';

const COMMIT = 'git -c user.name=A -c user.email=a@example.com commit -q';
const script = (code: string): string => `node -e "const fs = require('fs'); ${code}"`;

describe('what a turn changed', () => {
  test.each(HOST_IDS)(
    'covers edits, shell edits, deletions, renames, modes, new files and commits on %s',
    async (host) => {
      const { project, session } = await startWork(
        { ...FILES, 'old.txt': 'one\ntwo\nthree\n', 'run.sh': 'true\n' },
        host,
      );
      const start = await takeSnapshot(findCheckout(project.root));
      await session.perform(replace('src/cart.ts', 'cart', 'basket'));
      await session.perform(run(`sed -i s/price/cost/ src/price.ts && ${COMMIT} -m Cost src/price.ts`));
      await session.perform(run('rm notes.txt && mv old.txt new.txt && chmod +x run.sh && echo tax > src/tax.ts'));

      const change = await readTurn(session);
      expect(change.files.map(({ status, path, blame, uncommitted }) => [status, path, blame, uncommitted])).toEqual([
        ['renamed', 'new.txt', 'session', true],
        ['deleted', 'notes.txt', 'session', true],
        ['changed', 'run.sh', 'session', true],
        ['changed', 'src/cart.ts', 'session', true],
        ['changed', 'src/price.ts', 'session', false],
        ['added', 'src/tax.ts', 'session', true],
      ]);
      expect(change.before).toBe(start);
      const [, , , cart] = await readContents(findCheckout(project.root), change.files);
      expect([String(cart?.before), String(cart?.after)]).toEqual(['cart\n', 'basket\n']);
      const diffs = await readChangeDiffs(change.ref!);
      expect(diffs[0]).toMatchObject({ path: 'old.txt', movedTo: 'new.txt' });
      expect(diffs[2]?.note).toBe('Becomes executable.');
    },
  );

  test("leaves out files that were dirty beforehand, the user's edits, and ignored files", async () => {
    const { project, session } = await startWork({ ...FILES, '.gitignore': 'out/\n' });
    project.write({ 'notes.txt': 'mine\n', 'src/cart.ts': 'cart\nmine\n' });
    await session.perform(run(script("fs.appendFileSync('src/cart.ts', 'more')")));
    project.write({ 'src/price.ts': 'mine too\n' });
    await session.perform(write('out/log.txt', 'ignored\n'));
    await session.perform(run('node -e 0'));
    expect(await listTurn(session)).toEqual(['changed src/cart.ts']);
    const [cart] = await readContents(findCheckout(project.root), (await readTurn(session)).files);
    expect(String(cart?.before)).toBe('cart\nmine\n');
  });

  test('labels a file that the user changed as well, and one that changed during a command which does not write it', async () => {
    const { project, session } = await startWork();
    await session.perform(write('src/cart.ts', 'agent\n'));
    project.write({ 'src/cart.ts': 'agent\nuser\n' });
    await session.shell('echo a > src/a.ts');
    project.write({ 'src/a.ts': 'a\n', 'notes.txt': 'user\n' });
    await session.afterTool();
    expect(await listTurn(session)).toEqual(['changed notes.txt ?', 'added src/a.ts', 'changed src/cart.ts ?']);
  });

  test('does not take the tests for the author of what is edited while they run', async () => {
    const { project, session } = await startWork();
    await session.shell('npm test 2>&1 | tail');
    project.write({ 'notes.txt': 'user\n' });
    await session.afterTool();
    expect(await listTurn(session)).toEqual(['changed notes.txt ?']);
  });

  test('is empty after a change that was taken back, and touches nothing when the turn only reads', async () => {
    const { session } = await startWork();
    await session.perform(run('git status && cat src/cart.ts | head -1'));
    expect(listTouchedRoots(keyOf(session))).toEqual([]);
    await session.perform(write('src/cart.ts', 'other\n'));
    await session.perform(run('echo cart > src/cart.ts'));
    expect(await listTurn(session)).toEqual([]);
  });

  test('starts at the last verdict, unless that one carried its files over', async () => {
    const { project, session } = await startWork();
    const checkout = findCheckout(project.root);
    await session.perform(write('src/cart.ts', 'one\n'));
    markJudged(checkout, await readTurn(session), { carryOver: true });
    await session.perform(write('src/price.ts', 'two\n'));
    expect(await listTurn(session)).toEqual(['changed src/cart.ts', 'changed src/price.ts']);

    const judged = await readTurn(session);
    await session.perform(write('src/late.ts', 'while the checks ran\n'));
    markJudged(checkout, judged);
    expect(listTouchedRoots(keyOf(session))).toEqual([project.root]);
    expect(await listTurn(session)).toEqual(['added src/late.ts']);
    markJudged(checkout, await readTurn(session));
    expect(listTouchedRoots(keyOf(session))).toEqual([]);
  });

  test('survives an interrupt and /clear', async () => {
    const { project, session } = await startWork();
    await session.perform(write('src/cart.ts', 'one\n'));
    await session.shell('node build.js');
    project.write({ 'src/price.ts': 'half\n' });
    await session.interrupt();
    project.write({ 'notes.txt': 'the user, afterwards\n' });
    await session.clear();
    expect(listTouchedRoots(keyOf(session))).toEqual([project.root]);
    expect(await listTurn(session)).toEqual(['changed src/cart.ts', 'changed src/price.ts ?']);
  });

  test('covers a command whose end is never reported, and says when a start was missed', async () => {
    const { project, session } = await startWork();
    await session.shell('node build.js');
    project.write({ 'src/price.ts': 'built\n' });
    expect((await readTurn(session)).files).toMatchObject([
      { path: 'src/price.ts', cause: 'the end of `node build.js` was never reported' },
    ]);
    const other = await startSession(project);
    await other.send({ hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command: 'make' } });
    expect((await readTurn(other)).failure).toBe('paqad did not see the start of `make`');
  });

  test('covers what a command goes on writing in the background', async () => {
    const { project, session } = await startWork();
    const go = project.world.path('go');
    project.commit({ 'later.sh': `while [ ! -e ${go} ]; do sleep 0.05; done; echo late > src/price.ts\n` });
    await session.perform(run('sh later.sh > /dev/null 2>&1 &'));
    project.world.write({ go: '' });
    await waitUntil(
      () => project.read('src/price.ts') === 'late\n',
      () => 'the late write',
    );
    expect(await listTurn(session)).toEqual(['changed src/price.ts ?']);
  });

  test('does not blame the session for what a switch of branch brings', async () => {
    const { project, session } = await startWork();
    project.git('switch', '-c', 'other');
    project.commit({ 'src/price.ts': 'theirs\n' });
    project.git('switch', 'main');
    await session.perform(run('git switch other'));
    expect((await readTurn(session)).files).toMatchObject([
      { path: 'src/price.ts', cause: 'it changed with the switch from main to other', uncommitted: false },
    ]);
  });

  test('belongs to the checkout that was edited', async () => {
    const { project, session } = await startWork();
    const worktree = project.worktree('fix');
    session.project = worktree;
    await clearGates(session);
    session.project = project;
    await session.perform(write(worktree.path('src/cart.ts'), 'fixed\n'));
    expect(listTouchedRoots(keyOf(session))).toEqual([worktree.root]);
    expect(await listTurn(session, worktree)).toEqual(['changed src/cart.ts']);
  });

  test('falls back to the edits seen outside git, and says so', async () => {
    const { project, session } = await startWork();
    project.remove('.git');
    await session.perform(write('src/cart.ts', 'edited\n'));
    await session.perform(run('echo tax > src/tax.ts'));
    expect(await listTurn(session)).toEqual(['changed src/cart.ts', 'added src/tax.ts']);
    await session.perform(run('node -e 0'));
    expect(await readTurn(session)).toMatchObject({
      present: undefined,
      note: 'This is not a git repository, so only the edits that paqad saw are listed.',
      failure: 'outside git, what a command changes cannot be seen',
    });
  });

  test('says when a snapshot failed', async () => {
    const { project, session } = await startWork();
    project.write({ '.git/index': 'damaged' });
    const reply = await session.perform(run('node -e 0'));
    expect(reply.notice).toContain('paqad cannot tell what changes in shop: a snapshot failed');
    expect((await readTurn(session)).failure).toContain('a snapshot failed: git failed');
  });

  test('is not kept for a project that is not onboarded', async () => {
    const world = enterWorld();
    const session = await startSession(world.project());
    await session.perform(run('echo a > a.txt'));
    expect(listTouchedRoots(keyOf(session))).toEqual([]);
    await shell(new Project(world, world.home.root), 'test -z "$(find . -name snapshots)"');
  });
});

describe('two sessions in one checkout', () => {
  test('12: A breaks a file; B, which only reads and runs a command meanwhile, is not blamed', async () => {
    const { project, session: a } = await startWork();
    const b = await startCleared(project, 'codex-cli');
    await b.perform(run('cat src/cart.ts'));
    expect(listTouchedRoots(keyOf(b))).toEqual([]);
    await b.shell('npm test');
    await a.perform(write('src/cart.ts', 'broken\n'));
    await a.perform(run('sed -i s/price/broken/ src/price.ts'));
    await b.afterTool();
    expect(await listTurn(a)).toEqual(['changed src/cart.ts', 'changed src/price.ts']);
    expect(await listTurn(b)).toEqual([]);
  });

  test('what overlapping commands change is unclear to both', async () => {
    const { project, session: a } = await startWork();
    const b = await startCleared(project);
    await Promise.all([a.shell('node one.js'), b.shell('node two.js')]);
    project.write({ 'src/cart.ts': 'whose?\n' });
    await Promise.all([a.afterTool(), b.afterTool()]);
    for (const session of [a, b])
      expect((await readTurn(session)).files).toMatchObject([
        { cause: 'another session was writing at the same time' },
      ]);
  });
});
