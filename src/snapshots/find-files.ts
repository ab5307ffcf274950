import { join, resolve } from 'node:path';
import { readText, statIfExists } from '../state/files.ts';
import { askRepository, joinInput, readStore, splitOutput } from './git.ts';
import { isLeftOut, type Store } from './store.ts';

// Paths in this file are `latin1` strings of git's bytes.

const UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard'];
const IGNORED = ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard'];

/** The files that may differ from the store's index, and those that are gone. */
export async function findChangedFiles(store: Store, index: string): Promise<{ changed: string[]; gone: string[] }> {
  const [differing, untracked] = await Promise.all([
    readStore(store, ['diff-files', '-z', '--name-status'], { index }),
    readStore(store, UNTRACKED, { index }),
  ]);
  const changed = await enterRepositories(store, splitOutput(untracked, 'latin1'));
  const gone: string[] = [];
  const fields = splitOutput(differing, 'latin1');
  for (let at = 0; at < fields.length; at += 2) (fields[at] === 'D' ? gone : changed).push(fields[at + 1] ?? '');
  return { changed: changed.filter((path) => !isLeftOut(path)), gone };
}

/** The files that the user's repository or a submodule tracks although an ignore rule matches them. */
export async function findTrackedIgnored(store: Store): Promise<string[]> {
  const [own, inSubmodules] = await Promise.all([askRepository(store.top, IGNORED), findIgnoredInSubmodules(store)]);
  return [...splitOutput(own, 'latin1'), ...inSubmodules].filter((path) => !isLeftOut(path));
}

/** The files in the store's index that an ignore rule matches. */
export async function findKeptIgnored(store: Store, index: string): Promise<string[]> {
  return splitOutput(await readStore(store, IGNORED, { index }), 'latin1');
}

/**
 * Git names a submodule or nested repository as `folder/` and stays out. Its files are listed here instead; once the
 * index holds one of them, git walks that folder like any other. A linked worktree is a checkout of its own.
 */
async function enterRepositories(store: Store, paths: readonly string[], base = ''): Promise<string[]> {
  const found = paths.filter((path) => !path.endsWith('/')).map((path) => base + path);
  for (const folder of paths.filter((path) => path.endsWith('/'))) {
    const top = join(store.top, Buffer.from(base + folder, 'latin1').toString());
    if (!statIfExists(top) || isWorktree(top)) continue;
    const inner = splitOutput(await readStore(store, UNTRACKED, { top }), 'latin1');
    for (const path of await enterRepositories(store, inner, base + folder)) found.push(path);
  }
  return found;
}

function isWorktree(folder: string): boolean {
  const pointer = join(folder, '.git');
  const gitDir = statIfExists(pointer)?.isFile() && readText(pointer)?.replace('gitdir:', '').trim();
  return Boolean(gitDir && statIfExists(resolve(folder, gitDir, 'commondir')));
}

/** The store walks a submodule as a plain folder, so the rules of the folders above it apply too. */
async function findIgnoredInSubmodules(store: Store): Promise<string[]> {
  if (!statIfExists(join(store.top, '.gitmodules'))) return [];
  const [own, all] = await Promise.all([
    askRepository(store.top, ['ls-files', '-z']),
    askRepository(store.top, ['ls-files', '-z', '--recurse-submodules']),
  ]);
  const outside = new Set(splitOutput(own, 'latin1'));
  const inside = splitOutput(all, 'latin1').filter((path) => !outside.has(path));
  // A name that starts with a colon would be read as a pathspec's magic.
  const input = joinInput(
    inside.map((path) => `./${path}`),
    'latin1',
  );
  const ignored = await readStore(store, ['check-ignore', '--no-index', '-z', '--stdin'], { input, accepts: [1] });
  return splitOutput(ignored, 'latin1').map((path) => path.slice('./'.length));
}
