import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../project/checkout.ts';
import { statIfExists } from '../state/files.ts';
import { openStore } from './create-store.ts';
import { diffTrees } from './diff-snapshots.ts';
import { askRepository, splitOutput } from './git.ts';
import { describeChange, isSameVersion, SUBMODULE_MODE, type FileChange, type SnapshotId } from './snapshot.ts';
import { isLeftOut, locateStore, toProjectPath, type Store } from './store.ts';
import { parseEntry, patchSnapshot, writeTrees } from './trees.ts';

const MAX_NAMED_PATHS = 200;
const INDEX_ENTRY = /(\S) (\d+) (\w+) 0\t([^\0]*)\0 {2}ctime: (\d+):(\d+)\n.*\n.*\n.*\n {2}size: (\d+)/g;

/**
 * A commit as a snapshot, which equals `present` exactly when the working tree is that commit and nothing else.
 * `present` is a snapshot just taken. Before the first commit, HEAD is empty. Throws for an unknown name.
 */
export async function snapshotCommit(checkout: Checkout, ref: string, present: SnapshotId): Promise<SnapshotId> {
  const store = locateStore(checkout);
  const changes = await compareWithCommit(store, ref, present);
  return patchSnapshot(store, present, new Map(changes.map(({ path, before }) => [path, before])));
}

/** How a snapshot just taken differs from HEAD, whoever made the difference. */
export function listUncommitted(checkout: Checkout, present: SnapshotId): Promise<FileChange[]> {
  return compareWithCommit(locateStore(checkout), 'HEAD', present);
}

async function compareWithCommit(store: Store, ref: string, present: SnapshotId): Promise<FileChange[]> {
  await openStore(store);
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{tree}`];
  const named = (await askRepository(store.top, args, { accepts: [1] })).toString().trim();
  if (!named && ref !== 'HEAD') throw new Error(`"${ref}" is not a commit in ${store.top}.`);
  const tree = named || ((await writeTrees(store, [new Map()]))[0] ?? '');
  const changes = await diffTrees({ ...store, prefix: '' }, tree, present);
  const real = await dropConversions(
    store.top,
    changes.filter(({ path }) => !isLeftOut(path)),
  );
  return real.map((change) => ({ ...change, path: toProjectPath(store, change.path) }));
}

/**
 * A snapshot holds the bytes on disk, and a commit what git made of them: other line endings, an LFS pointer, a
 * submodule's id. The index tells which files stand for their committed form, so no filter has to run.
 */
async function dropConversions(top: string, changes: readonly FileChange[]): Promise<FileChange[]> {
  const committed = changes.filter(({ before }) => before);
  if (committed.length === 0) return [...changes];
  const named = committed.length > MAX_NAMED_PATHS ? [] : committed.map(({ path }) => path);
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--stage', '-t', '--debug', '--', ...named];
  const listing = (await askRepository(top, args)).toString();
  const index = new Map([...listing.matchAll(INDEX_ENTRY)].map((entry) => [entry[4], entry]));

  let real = changes.filter(({ path, before, after }) => {
    const [, tag, mode = '', oid = '', , seconds, nanoseconds, size] = index.get(path) ?? [];
    if (before?.mode === SUBMODULE_MODE || !isSameVersion(before, { mode, oid })) return true;
    if (!after) return tag !== 'S';
    const stats = statIfExists(join(top, path)) && lstatSync(join(top, path), { bigint: true });
    return stats?.ctimeNs !== BigInt(seconds ?? 0) * 10n ** 9n + BigInt(nanoseconds ?? 0) || `${stats.size}` !== size;
  });
  for (const { path, before } of committed) {
    if (before?.mode !== SUBMODULE_MODE) continue;
    const inside = real.filter((change) => change.path.startsWith(`${path}/`));
    const inner = await compareSubmodule(join(top, path), before.oid, inside, `${path}/`);
    if (inner) real = [...real.filter((change) => !`${change.path}/`.startsWith(`${path}/`)), ...inner];
  }
  return real;
}

/** Nothing when the submodule is gone, or does not have that commit. */
async function compareSubmodule(
  folder: string,
  commit: string,
  present: readonly FileChange[],
  base: string,
): Promise<FileChange[] | undefined> {
  if (!statIfExists(join(folder, '.git'))) return statIfExists(folder) && present.length === 0 ? [] : undefined;
  const listing = await askRepository(folder, ['ls-tree', '-r', '-z', commit], { accepts: [128] });
  if (listing.length === 0) return undefined;
  const before = new Map(splitOutput(listing).map(parseEntry));
  const after = new Map(present.map((change) => [change.path.slice(base.length), change.after]));
  const changes = [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => !isSameVersion(before.get(path), after.get(path)))
    .map((path) => describeChange(path, before.get(path), after.get(path)));
  return (await dropConversions(folder, changes)).map((change) => ({ ...change, path: base + change.path }));
}
