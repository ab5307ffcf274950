import { mkdirSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { joinInput, readStore, splitOutput } from '../snapshots/git.ts';
import { readBlobs } from '../snapshots/read-contents.ts';
import type { FileChange, SnapshotId } from '../snapshots/snapshot.ts';
import { storePath, toProjectPath, toTreePath, type Store } from '../snapshots/store.ts';
import { findVersions } from '../snapshots/trees.ts';
import { replaceFile } from '../state/files.ts';
import { uniqueId } from '../text/short-hash.ts';

/**
 * The added files that the earlier tree's rules ignored. An edit of `.gitignore` or a `git add -f` brings a file such
 * as `.env` into view that was there all along, and an undo must not delete it.
 */
export async function findOnceIgnored(
  store: Store,
  files: readonly FileChange[],
  before: SnapshotId | undefined,
): Promise<Set<string>> {
  const added = files.filter(({ status }) => status === 'added').map(({ path }) => toTreePath(store, path));
  if (!before || added.length === 0) return new Set();
  const wanted = new Set(added.flatMap(listIgnoreFiles));
  const versions = [...(await findVersions({ ...store, prefix: '' }, before, [...wanted]))].filter(([path]) =>
    wanted.has(path),
  );
  const blobs = await readBlobs(
    store,
    versions.map(([, { oid }]) => oid),
  );
  const top = storePath(store, 'copies', uniqueId());
  mkdirSync(top, { recursive: true, mode: 0o700 });
  try {
    for (const [path, { oid }] of versions) replaceFile(join(top, path), blobs.get(oid) ?? '');
    // Every exclude rule ever in force counts, as it is not known which ones were then.
    const args = [
      '-c',
      `core.excludesFile=${storePath(store, 'past-excludes')}`,
      'check-ignore',
      '--no-index',
      '-z',
      '--stdin',
    ];
    const input = joinInput(added.map((path) => `./${path}`));
    const ignored = splitOutput(await readStore(store, args, { top, input, accepts: [1] }));
    return new Set(ignored.map((path) => toProjectPath(store, path.slice('./'.length))));
  } finally {
    rmSync(top, { recursive: true, force: true });
  }
}

function listIgnoreFiles(path: string): string[] {
  const folder = posix.dirname(path);
  return [posix.join(folder, '.gitignore'), ...(folder === '.' ? [] : listIgnoreFiles(folder))];
}
