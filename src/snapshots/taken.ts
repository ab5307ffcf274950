import { utimesSync, type Stats } from 'node:fs';
import { readText, statIfExists } from '../state/files.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { toGitMode, type SnapshotId } from './snapshot.ts';
import { storePath, type Store } from './store.ts';

/** By path in the tree, for the files whose permission bits are not the usual ones. */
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
  const decode = (path: string): string => Buffer.from(path, 'latin1').toString();
  for (const path of dropped) permissions.delete(decode(path));
  for (const [path, stats] of files) {
    const bits = stats.mode & 0o7777;
    if (stats.isFile() && bits !== usualPermissions(toGitMode(stats))) permissions.set(decode(path), bits);
    else permissions.delete(decode(path));
  }
  return Object.fromEntries(permissions);
}

export function usualPermissions(mode: string): number {
  return mode === '100755' ? 0o755 : 0o644;
}
