import type { Stats } from 'node:fs';
import { shortHash } from '../text/short-hash.ts';
import { isReadable, lstatIfExists } from './copies.ts';
import type { StoreFacts } from './create-store.ts';
import { askRepository, joinInput, readStore, splitOutput, writeStore } from './git.ts';
import { MAX_KEPT_BYTES, toGitMode } from './snapshot.ts';
import type { Store } from './store.ts';

// Paths in this file are `latin1` strings of git's bytes.

/** A larger file is told from its earlier self by size and time alone. */
const MAX_HASHED_BYTES = 256 * 2 ** 20;
const MAX_NEW_FILES = 20_000;
const MAX_NEW_MB = 500;
/** From here on it pays to find out which files the user's repository already holds. */
const MANY_FILES = 200;

export type IndexUpdate = {
  readonly index: string;
  readonly hash: StoreFacts['hash'];
  readonly files: ReadonlyMap<string, Stats>;
  /** Entries to drop first. One that is also in `files` is read afresh, whatever its time stamps say. */
  readonly dropped: readonly string[];
};

export async function updateIndex(store: Store, { index, hash, files, dropped }: IndexUpdate): Promise<void> {
  const width = hash === 'sha1' ? 40 : 64;
  const run = async (args: readonly string[], entries: readonly string[]): Promise<void> => {
    if (entries.length > 0)
      await writeStore(store, ['update-index', '-z', ...args], { index, input: joinInput(entries, 'latin1') });
  };
  const drop = (paths: readonly string[]): Promise<void> => run(['--force-remove', '--stdin'], paths);
  const add = (paths: readonly string[], ...options: string[]): Promise<void> =>
    run(['--add', '--remove', '--replace', ...options, '--stdin'], paths);

  const [small, large, unread]: [string[], string[], string[]] = [[], [], []];
  for (const [path, stats] of files) {
    if (stats.size > MAX_HASHED_BYTES || !isReadable(locate(store, path), stats)) {
      unread.push(`${toGitMode(stats)} ${shortHash(stampFile(stats)).repeat(4).slice(0, width)}\t${path}`);
    } else (stats.size > MAX_KEPT_BYTES ? large : small).push(path);
  }
  await drop(dropped);
  await run(['--index-info'], unread);
  await add(large, '--info-only');
  let kept = small;
  if (small.length > MANY_FILES) {
    await add(small, '--info-only');
    kept = await leaveOutCommitted(store, index, small);
    refuseTooMuch(kept, files);
    await drop(kept);
  } else refuseTooMuch(kept, files);
  await add(kept);
}

/** Nothing for whatever git cannot hold: a missing file, a folder, a pipe. */
export function statFile(store: Store, path: string): Stats | undefined {
  const stats = lstatIfExists(locate(store, path));
  return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined;
}

export function stampFile(stats: Stats | undefined): string {
  return stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : '';
}

function locate({ top }: Store, path: string): Buffer {
  return Buffer.concat([Buffer.from(`${top}/`), Buffer.from(path, 'latin1')]);
}

async function leaveOutCommitted(store: Store, index: string, paths: readonly string[]): Promise<string[]> {
  const [committed, indexed] = await Promise.all([
    // Before the first commit there is no HEAD.
    askRepository(store.top, ['ls-tree', '-r', '-z', 'HEAD'], { accepts: [128] }),
    readStore(store, ['ls-files', '-z', '--stage'], { index }),
  ]);
  const held = new Set(splitOutput(committed, 'latin1').map((entry) => entry.split(/[ \t]/, 3)[2]));
  const missing = splitOutput(indexed, 'latin1').filter((entry) => !held.has(entry.split(' ', 2)[1]));
  const wanted = new Set(paths);
  return missing.map((entry) => entry.slice(entry.indexOf('\t') + 1)).filter((path) => wanted.has(path));
}

function refuseTooMuch(paths: readonly string[], files: IndexUpdate['files']): void {
  const megabytes = Math.round(paths.reduce((sum, path) => sum + (files.get(path)?.size ?? 0), 0) / 2 ** 20);
  if (paths.length <= MAX_NEW_FILES && megabytes <= MAX_NEW_MB) return;
  throw new Error(
    `${paths.length} files (${megabytes} MB) are neither committed nor ignored, and a snapshot takes ${MAX_NEW_FILES} files or ${MAX_NEW_MB} MB at most. Commit them or list them in .gitignore`,
  );
}
