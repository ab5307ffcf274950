import { readdirSync } from 'node:fs';
import { findCheckout } from '../project/checkout.ts';
import { lstatIfExists } from '../snapshots/copies.ts';
import { splitRenames } from '../snapshots/diff-snapshots.ts';
import { findBlockingParent, readNamedFiles } from '../snapshots/named-files.ts';
import { measureBlobs, NOT_KEPT } from '../snapshots/read-contents.ts';
import { readSavedChange, type ChangeRef, type SavedChange } from '../snapshots/saved-change.ts';
import { describeChange, isSameVersion, type BlamedChange, type FileChange } from '../snapshots/snapshot.ts';
import { locateStore, toAbsolutePath, type Store } from '../snapshots/store.ts';
import { findOnceIgnored } from './once-ignored.ts';

export type Refusal = { readonly path: string; readonly reason: string };

export type UndoPlan = Pick<SavedChange, 'label' | 'sessionKey' | 'failure'> & {
  readonly ref: ChangeRef;
  /** What the undo would do: `before` is the file as it is now. */
  readonly steps: readonly FileChange[];
  /** The files of the change that it leaves as they are. */
  readonly refused: readonly Refusal[];
};

/** Changes nothing in the checkout. Throws, saying why, when there is no snapshot to go back to. */
export async function planUndo(ref: ChangeRef): Promise<UndoPlan> {
  const change = readSavedChange(ref);
  const { label, sessionKey, failure } = change;
  if (failure && change.files.length === 0) throw new Error(`Undo is off for ${label}: ${failure}.`);
  const store = locateStore(findCheckout(ref.root));
  const files = splitRenames(change.files);
  const [present, kept, onceIgnored] = await Promise.all([
    readNamedFiles(
      store,
      files.flatMap(({ path }) => (findBlockingParent(store, path) ? [] : path)),
    ),
    measureBlobs(
      store,
      files.map(({ before }) => before),
    ),
    findOnceIgnored(store, files, change.before),
  ]);
  const keptNow = await measureBlobs(store, [...present.values()]);

  const findReason = ({ path, before, after, cause }: BlamedChange): string | undefined => {
    const now = present.get(path);
    if (cause) return `it is unclear who changed it: ${cause}`;
    if (path.includes('\uFFFD')) return 'its name is not UTF-8';
    if ((before && !kept.has(before.oid)) || (now && !keptNow.has(now.oid))) return NOT_KEPT;
    if (!isSameVersion(now, after)) return 'it has changed since';
    return onceIgnored.has(path) ? 'git ignored it before, so it may not be new' : undefined;
  };
  const pending = files.filter(
    ({ path, before }) => path.includes('\uFFFD') || !isSameVersion(present.get(path), before),
  );
  const removed = new Set(pending.flatMap((file) => (file.before || findReason(file) ? [] : file.path)));
  const [steps, refused]: [FileChange[], Refusal[]] = [[], []];
  for (const file of pending) {
    const reason = findReason(file) ?? (file.before && findObstacle(store, file.path, removed));
    if (reason) refused.push({ path: file.path, reason });
    else steps.push(describeChange(file.path, present.get(file.path), file.before));
  }
  return { ref, label, sessionKey, failure, steps, refused };
}

function findObstacle(store: Store, path: string, removed: ReadonlySet<string>): string | undefined {
  const parent = findBlockingParent(store, path);
  if (parent) return removed.has(parent) ? undefined : `${parent} is no longer a folder`;
  const goesAway = (entry: string): boolean => {
    const absolute = toAbsolutePath(store, entry);
    if (!lstatIfExists(absolute)?.isDirectory()) return removed.has(entry);
    const names = readdirSync(absolute);
    return names.length > 0 && names.every((name) => goesAway(`${entry}/${name}`));
  };
  const isFolder = lstatIfExists(toAbsolutePath(store, path))?.isDirectory();
  return isFolder && !goesAway(path) ? 'a folder has taken its place' : undefined;
}
