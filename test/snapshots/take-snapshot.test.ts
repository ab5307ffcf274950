import { existsSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findCheckout } from '../../src/project/checkout.ts';
import { listUncommitted, snapshotCommit } from '../../src/snapshots/commits.ts';
import { diffSnapshots } from '../../src/snapshots/diff-snapshots.ts';
import { readContents, readFileAt } from '../../src/snapshots/read-contents.ts';
import { locateStore } from '../../src/snapshots/store.ts';
import { takeSnapshot } from '../../src/snapshots/take-snapshot.ts';
import { run } from '../support/index.ts';
import { Project } from '../support/project.ts';
import { enterWorld, FILES, listTurn, shell, startWork } from './scene.ts';

const take = (project: Project) => takeSnapshot(findCheckout(project.root));
const repeat = (count: number, folder: string) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}/${n}/file.txt`, `${folder} ${n}\n`]));

async function listChanges(project: Project, command: string): Promise<string[]> {
  const before = await take(project);
  await shell(project, command);
  const changes = await diffSnapshots(findCheckout(project.root), before, await take(project));
  return changes.map(({ status, path }) => `${status} ${path}`);
}

async function listDirty(project: Project): Promise<string[]> {
  return (await listUncommitted(findCheckout(project.root), await take(project))).map(({ path }) => path).sort();
}

describe('a snapshot', () => {
  test('has the same id for the same tree, whatever is ignored or in the ledger', async () => {
    const project = enterWorld().project('shop', { ...FILES, '.gitignore': '*.log\n' });
    const first = await take(project);
    expect(first).toBe(project.git('rev-parse', 'HEAD^{tree}'));
    project.write({ 'debug.log': 'x', '.paqad/ledger/rows.jsonl': '{}', 'notes.txt': 'other\n' });
    expect(await take(project)).not.toBe(first);
    project.write({ 'notes.txt': 'notes\n' });
    expect(await take(project)).toBe(first);
  });

  test("writes nothing in the user's repository, runs none of its programs, and is private", async () => {
    const project = enterWorld().project('shop', { ...FILES, ...repeat(250, 'many') });
    const ran = project.world.path('ran');
    project.commit({ '.gitattributes': '* filter=spy diff=spy\n' });
    for (const key of ['filter.spy.clean', 'filter.spy.smudge', 'diff.spy.textconv', 'core.fsmonitor'])
      project.git('config', key, `touch ${ran}; cat`);
    const stampGit = () =>
      readdirSync(project.path('.git'), { recursive: true }).map((name) => [
        name,
        statSync(project.path('.git', String(name))).ctimeMs,
      ]);
    const stamps = stampGit();
    project.write({ 'secret.txt': 'key\n' });
    expect(await listChanges(project, 'echo new > src/cart.ts; cp notes.txt copy.txt')).toEqual([
      'added copy.txt',
      'changed src/cart.ts',
    ]);
    const checkout = findCheckout(project.root);
    const present = await take(project);
    await snapshotCommit(checkout, 'HEAD', present);
    expect(String(await readFileAt(checkout, present, 'many/7/file.txt'))).toBe('many 7\n');
    expect(String(await readFileAt(checkout, present, 'secret.txt'))).toBe('key\n');
    expect(await readFileAt(checkout, present, 'none.txt')).toBeUndefined();
    expect(stampGit()).toEqual(stamps);
    expect(existsSync(ran)).toBe(false);
    expect(statSync(locateStore(checkout).folder).mode & 0o077).toBe(0);
  });

  test.each([
    ['assume-unchanged', 'git update-index --assume-unchanged notes.txt; echo x > notes.txt'],
    ['skip-worktree', 'git update-index --skip-worktree notes.txt; echo x > notes.txt'],
    ['an edit of the same size and time', 'echo NOTES > notes.txt; touch -d 2020-01-01 notes.txt'],
    ['an ignore rule for a tracked file', 'echo notes.txt > .git/info/exclude; echo x > notes.txt'],
  ])('is not fooled by %s', async (_name, command) => {
    const project = enterWorld().project('shop', FILES);
    await shell(project, 'touch -d 2020-01-01 notes.txt');
    expect(await listChanges(project, command)).toEqual(['changed notes.txt']);
    expect(await listDirty(project)).toEqual(['notes.txt']);
  });

  test('honours the exclude file, but not a rule added while an agent is at work', async () => {
    const { project, session } = await startWork();
    project.write({ '.git/info/exclude': 'mine.txt\n' });
    await session.shell('node hide.js');
    project.write({ '.git/info/exclude': 'mine.txt\nhidden.ts\n', 'hidden.ts': 'x', 'mine.txt': 'x' });
    await session.afterTool();
    await session.perform(run('node -e 0'));
    expect(await listTurn(session)).toEqual(['added hidden.ts']);
  });

  test('follows changes of the ignore rules, and of which ignored files are tracked', async () => {
    const project = enterWorld().project('shop', FILES);
    expect(await listChanges(project, 'mkdir out; echo a > out/a')).toEqual(['added out/a']);
    expect(await listChanges(project, 'echo out > .gitignore')).toEqual(['added .gitignore', 'deleted out/a']);
    expect(await listChanges(project, 'echo b > out/a')).toEqual([]);
    expect(await listChanges(project, 'git add -f out/a')).toEqual(['added out/a']);
    expect(await listChanges(project, 'rm out/a')).toEqual(['deleted out/a']);
    expect(await listChanges(project, 'echo c > out/a')).toEqual(['added out/a']);
  });

  test('sees into submodules and nested repositories, but not into a linked worktree', async () => {
    const world = enterWorld();
    const project = world.project('shop', FILES);
    const lib = world.project('lib', { 'README.md': 'lib', 'kept.log': 'tracked' });
    lib.commit({ '.gitignore': '*.log\n' });
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', lib.root, 'lib');
    project.commit();
    project.worktree('fix', project.path('trees/fix'));
    expect(await listDirty(project)).toEqual([]);
    const present = await take(project);
    expect(await snapshotCommit(findCheckout(project.root), 'HEAD', present)).toBe(present);
    const command =
      'echo x > lib/README.md; echo n > lib/new; git init -q inner; echo y > inner/y; echo z > trees/fix/z';
    expect(await listChanges(project, command)).toEqual(['added inner/y', 'changed lib/README.md', 'added lib/new']);
    expect(await listDirty(project)).toEqual(['inner/y', 'lib/README.md', 'lib/new']);
  });

  test.each([[[]], [['--object-format=sha256']]])('works before the first commit, with %j', async (options) => {
    const world = enterWorld();
    const project = new Project(world, world.path('fresh'));
    project.git('init', ...options);
    expect(await listChanges(project, 'echo a > a.txt')).toEqual(['added a.txt']);
    expect(await listDirty(project)).toEqual(['a.txt']);
  });

  test('works during a merge with conflicts, and in a sparse checkout', async () => {
    const project = enterWorld().project('shop', { ...FILES, 'docs/a.md': 'a\n' });
    project.git('sparse-checkout', 'set', '--sparse-index', 'src');
    expect(await listDirty(project)).toEqual([]);
    project.git('switch', '-c', 'other');
    project.commit({ 'notes.txt': 'theirs\n' });
    project.git('switch', 'main');
    project.commit({ 'notes.txt': 'ours\n' });
    expect(await listChanges(project, '! git -c user.name=A -c user.email=a@example.com merge other')).toEqual([
      'changed notes.txt',
    ]);
    expect(await listDirty(project)).toEqual(['notes.txt']);
  });

  test('covers the whole repository for a project below its top, unless that ignores it', async () => {
    const marker = { 'app/.paqad/framework-path.txt': 'x', 'app/a.ts': 'a' };
    const world = enterWorld();
    const app = world.project('mono', { ...FILES, ...marker }).subfolder('app');
    expect(await listChanges(app, 'echo b > a.ts; echo b > ../notes.txt')).toEqual([
      'changed a.ts',
      'changed ../notes.txt',
    ]);
    const ignored = world.project('dotfiles', { '.gitignore': 'app\n', ...marker }).subfolder('app');
    await expect(take(ignored)).rejects.toThrow('ignores this project');
  });

  test('copes with odd names, pipes, and files and folders that swap places', async () => {
    const project = enterWorld().project('shop', FILES);
    const command = String.raw`mkfifo pipe; echo a > $'new\nline'; echo b > $'\xff.txt'; echo c > ':(x)é'; rm -r src notes.txt; ln -s /etc src; mkdir notes.txt; echo d > notes.txt/d`;
    expect(await listChanges(project, command)).toEqual([
      'added :(x)é',
      'added new\nline',
      'deleted notes.txt',
      'added notes.txt/d',
      'added src',
      'deleted src/cart.ts',
      'deleted src/price.ts',
      'added \uFFFD.txt',
    ]);
    await shell(project, String.raw`rm $'\xff.txt'`);
    const commit = await snapshotCommit(findCheckout(project.root), 'HEAD', await take(project));
    expect(commit).toBe(project.git('rev-parse', 'HEAD^{tree}'));
  });

  test.each([21, 300])('notices a file of %i MB without keeping it', async (megabytes) => {
    const project = enterWorld().project('shop', FILES);
    const checkout = findCheckout(project.root);
    const before = await take(project);
    writeFileSync(project.path('huge.bin'), '');
    truncateSync(project.path('huge.bin'), megabytes * 2 ** 20);
    const after = await take(project);
    expect(await take(project)).toBe(after);
    const [contents] = await readContents(checkout, await diffSnapshots(checkout, before, after));
    expect(contents?.unavailable).toContain('over 20 MB');
    expect(await listChanges(project, 'echo more >> huge.bin')).toEqual(['changed huge.bin']);
  });

  test('is the same from parallel runs', async () => {
    const project = enterWorld().project('shop', FILES);
    for (const text of ['one', 'two', 'three']) {
      project.commit({ 'notes.txt': text });
      const ids = await Promise.all(Array.from({ length: 6 }, () => take(project)));
      expect(new Set(ids)).toEqual(new Set([project.git('rev-parse', 'HEAD^{tree}')]));
    }
  });
});

describe('a commit as a snapshot', () => {
  test('equals the tree after a whole commit and not after a partial one, whatever git converts', async () => {
    const project = enterWorld().project('shop', FILES);
    const checkout = findCheckout(project.root);
    project.git('config', 'core.autocrlf', 'true');
    project.git('config', 'filter.upper.clean', 'tr a-z A-Z');
    project.commit({ '.gitattributes': '*.up filter=upper\n', 'a.up': 'lower\n', 'dos.txt': 'a\r\nb\r\n' });
    project.write({ 'dos.txt': 'c\r\n', 'src/cart.ts': 'new\n' });
    const present = await take(project);
    expect(String(await readFileAt(checkout, present, 'a.up'))).toBe('lower\n');
    project.git('commit', '-m', 'Part', 'dos.txt');
    expect(await listDirty(project)).toEqual(['src/cart.ts']);
    expect(await snapshotCommit(checkout, 'HEAD', present)).not.toBe(present);
    project.commit();
    expect(await snapshotCommit(checkout, 'HEAD', present)).toBe(present);
    await expect(snapshotCommit(checkout, 'nowhere', present)).rejects.toThrow('"nowhere" is not a commit');
  });

  test('is right for a commit that differs in hundreds of folders', async () => {
    const project = enterWorld().project('shop', repeat(220, 'old'));
    project.remove('old');
    project.commit(repeat(220, 'new'));
    const base = await snapshotCommit(findCheckout(project.root), 'HEAD~', await take(project));
    expect(base).toBe(project.git('rev-parse', 'HEAD~^{tree}'));
  });
});
