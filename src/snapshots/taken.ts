import { utimesSync, type Stats } from 'node:fs';
import { readText, statIfExists } from '../state/files.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { toGitMode, type SnapshotId } from './snapshot.ts';
import { storePath, type Store } from './store.ts';

/** By path in the tree, for the files whose permission bits are not the usual ones. Those are under the empty path. */
export type Permissions = Record<string, number>;

/** Pruning goes by the time of this record. */
export function keepSnapshot(store: Store, snapshot: SnapshotId, permissions?: Permissions): void {
  const path = storePath(store, 'taken', `${snapshot}.json`);
  if (permissions || !statIfExists(path)) writeRecord(path, { permissions });
  else utimesSync(path, new Date(), new Date());
}

export function readPermissions(store: Store, snapshot: SnapshotId): Map<string, number> {
  const record = parseVersioned(readText(storePath(store, 'taken', `${snapshot}.json`)) ?? 'null');
  return new Map(Object.entries((record as { permissions?: Permissions } | undefined)?.permissions ?? {}));
}

/** The permissions of the earlier snapshot, with those of the files that were read again. Paths come as `latin1`. */
export function updatePermissions(
  store: Store,
  earlier: SnapshotId | undefined,
  files: ReadonlyMap<string, Stats>,
  dropped: readonly string[],
): Permissions {
  const permissions = earlier ? readPermissions(store, earlier) : new Map<string, number>();
  if (!earlier) permissions.set('', findUsualBits(files));
  const decode = (path: string): string => Buffer.from(path, 'latin1').toString();
  for (const path of dropped) permissions.delete(decode(path));
  for (const [path, stats] of files) {
    const bits = stats.mode & 0o7777;
    if (stats.isFile() && bits !== usualPermissions(toGitMode(stats), permissions.get('')))
      permissions.set(decode(path), bits);
    else permissions.delete(decode(path));
  }
  return Object.fromEntries(permissions);
}

/** An executable file may be run by whoever may read it. */
export function usualPermissions(mode: string, bits = 0o644): number {
  return mode === '100755' ? bits | ((bits & 0o444) >> 2) : bits;
}

/** They depend on the umask with which the checkout was made. */
function findUsualBits(files: ReadonlyMap<string, Stats>): number {
  const sorted = [...files.values()].map(({ mode }) => mode & 0o666).sort((first, second) => first - second);
  return sorted[Math.floor(sorted.length / 2)] ?? 0o644;
}
