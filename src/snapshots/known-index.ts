import { linkSync, renameSync, rmSync, statSync } from 'node:fs';
import { ignoreMissing, readText, statIfExists } from '../state/files.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import type { SnapshotId } from './snapshot.ts';
import { storePath, type Store } from './store.ts';

const ATTEMPTS = 3;

/** What goes with the store's index. Both are a cache: losing them costs one slow snapshot. */
export type KnownIndex = {
  readonly snapshot: SnapshotId;
  readonly userIndex: string;
  readonly excludes: string;
  readonly trackedIgnored: readonly string[];
  /** Finer than git's, for files that had only just changed. Empty for a tracked, ignored file that is absent. */
  readonly stamps: readonly (readonly [path: string, stamp: string])[];
};

/** A link, since git never writes into an index, and since it judges entries by the index's own time stamp. */
export function adoptIndex(store: Store, index: string): KnownIndex | undefined {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    ignoreMissing(() => linkSync(storePath(store, 'index'), index));
    if (!statIfExists(index)) return undefined;
    const known = parseVersioned(readText(recordPath(store, index)) ?? 'null');
    if (known) return known as unknown as KnownIndex;
    // A parallel hook has just replaced it.
    rmSync(index);
  }
  return undefined;
}

export function publishIndex(store: Store, index: string, known: KnownIndex): void {
  // Git writes no index for an empty tree.
  if (!statIfExists(index)) return;
  const [shared, record] = [storePath(store, 'index'), recordPath(store, index)];
  const replaced = ignoreMissing(() => recordPath(store, shared));
  writeRecord(record, known);
  if (replaced === record) return;
  renameSync(index, shared);
  if (replaced) rmSync(replaced, { force: true });
}

function recordPath(store: Store, index: string): string {
  const { ino, size, mtimeMs } = statSync(index);
  return storePath(store, `index-${shortHash([ino, size, mtimeMs].join())}.json`);
}
