import type { Checkout } from '../project/checkout.ts';
import { readStore, splitOutput } from './git.ts';
import { describeChange, type FileChange, type FileVersion, type SnapshotId } from './snapshot.ts';
import { locateStore, toProjectPath, type Store } from './store.ts';
import { readPermissions, usualPermissions } from './taken.ts';

export async function diffSnapshots(checkout: Checkout, from: SnapshotId, to: SnapshotId): Promise<FileChange[]> {
  const store = locateStore(checkout);
  return joinRenames(store, await diffTrees(store, from, to), from, to);
}

/** File by file: a rename is a deletion and an addition. */
export async function diffTrees(store: Store, from: SnapshotId, to: SnapshotId): Promise<FileChange[]> {
  if (from === to) return [];
  const fields = splitOutput(await readStore(store, ['diff-tree', '-r', '-z', '--no-renames', from, to]));
  const [oldPermissions, newPermissions] = [readPermissions(store, from), readPermissions(store, to)];
  const changes: FileChange[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [oldMode = '', newMode = '', oldId = '', newId = ''] = (fields[at] ?? '').slice(1).split(' ');
    const path = fields[at + 1] ?? '';
    const before = toVersion(oldMode, oldId, path, oldPermissions);
    const after = toVersion(newMode, newId, path, newPermissions);
    changes.push(describeChange(toProjectPath(store, path), before, after));
  }
  return changes;
}

/** Makes one rename of a deletion and an addition with like content, where both have the same blame. */
export async function joinRenames<Change extends FileChange & { blame?: string }>(
  store: Store,
  changes: readonly Change[],
  from: SnapshotId,
  to: SnapshotId,
): Promise<Change[]> {
  const has = (wanted: string): boolean => changes.some(({ status }) => status === wanted);
  if (!has('added') || !has('deleted')) return [...changes];
  const find = (likeness: string): Promise<Buffer> =>
    readStore(store, ['diff-tree', '-r', '-z', '--name-status', '--diff-filter=R', likeness, '-l200', from, to]);
  // Likeness needs content, which is not kept for a very large file.
  const fields = splitOutput(await find('-M').catch(() => find('-M100%')));
  const byPath = new Map(changes.map((change) => [change.path, change]));
  for (let at = 0; at < fields.length; at += 3) {
    const [source, target] = [1, 2].map((offset) => byPath.get(toProjectPath(store, fields[at + offset] ?? '')));
    if (!source || !target || source.blame !== target.blame) continue;
    byPath.delete(source.path);
    byPath.set(target.path, { ...target, status: 'renamed', renamedFrom: source.path, before: source.before });
  }
  return [...byPath.values()];
}

/** The reverse of `joinRenames`. */
export function splitRenames<Change extends FileChange>(changes: readonly Change[]): Change[] {
  return changes.flatMap(({ renamedFrom, ...change }) =>
    (renamedFrom === undefined
      ? [change]
      : [describeChange(renamedFrom, change.before), describeChange(change.path, undefined, change.after)]
    ).map((part) => ({ ...change, ...part }) as Change),
  );
}

function toVersion(
  mode: string,
  oid: string,
  path: string,
  known: ReadonlyMap<string, number>,
): FileVersion | undefined {
  const permissions = known.get(path) ?? usualPermissions(mode, known.get(''));
  return mode === '000000' ? undefined : { mode, oid, permissions };
}
