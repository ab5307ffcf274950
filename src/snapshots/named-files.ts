import { rmSync } from 'node:fs';
import { posix } from 'node:path';
import { copyFile, lstatIfExists } from './copies.ts';
import { importCopies } from './import-copies.ts';
import type { FileChange, FileVersion } from './snapshot.ts';
import { storePath, toAbsolutePath, toTreePath, type Store } from './store.ts';

/** Keeps these files as they are now, ignored or not, and gives their versions. */
export async function readNamedFiles(
  store: Store,
  paths: readonly string[],
): Promise<Map<string, FileVersion | undefined>> {
  const copies = paths.map((path) => copyFile(store, toTreePath(store, path)));
  const toVersion = await importCopies(store, copies);
  for (const { copy } of copies) if (copy) rmSync(storePath(store, 'copies', copy), { force: true });
  return new Map(paths.map((path, at) => [path, toVersion(copies[at])]));
}

/** A file that is on disk but not in the snapshot is ignored by git, not deleted. */
export function isOnlyIgnored(store: Store, { path, after }: FileChange): boolean {
  const stats = after || findBlockingParent(store, path) ? undefined : lstatIfExists(toAbsolutePath(store, path));
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}

/** A folder on the way that is now a file or a link. What lies behind a link is not this path's file. */
export function findBlockingParent(store: Store, path: string): string | undefined {
  const parent = posix.dirname(path);
  if (parent === '.' || parent.endsWith('..')) return undefined;
  const isBlocking = (): boolean => lstatIfExists(toAbsolutePath(store, parent))?.isDirectory() === false;
  return findBlockingParent(store, parent) ?? (isBlocking() ? parent : undefined);
}
