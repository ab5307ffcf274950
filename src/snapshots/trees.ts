import { posix } from 'node:path';
import { joinInput, readStore, splitOutput, writeStore } from './git.ts';
import { SUBMODULE_MODE, type FileVersion, type SnapshotId } from './snapshot.ts';
import { toProjectPath, toTreePath, type Store } from './store.ts';
import { keepSnapshot } from './taken.ts';

const FOLDER_MODE = '040000';
/** More would not fit on a command line, so the whole tree is listed. */
const MAX_NAMED_PATHS = 200;

/** The versions that a snapshot holds of these files. */
export async function findVersions(
  store: Store,
  snapshot: SnapshotId,
  paths: readonly string[],
): Promise<Map<string, FileVersion>> {
  if (paths.length === 0) return new Map();
  const named = paths.length > MAX_NAMED_PATHS ? [] : paths.map((path) => toTreePath(store, path));
  const output = await readStore(store, ['--literal-pathspecs', 'ls-tree', '-r', '-z', snapshot, '--', ...named]);
  return new Map(
    splitOutput(output)
      .map(parseEntry)
      .map(([path, version]) => [toProjectPath(store, path), version]),
  );
}

/** A snapshot like the given one, with some files replaced or removed. Only their folders are written anew. */
export async function patchSnapshot(
  store: Store,
  snapshot: SnapshotId,
  versions: ReadonlyMap<string, FileVersion | undefined>,
): Promise<SnapshotId> {
  if (versions.size === 0) return snapshot;
  // As `latin1`, so that a neighbour whose name is not UTF-8 keeps it.
  const patches = [...versions].map(
    ([path, version]) => [Buffer.from(toTreePath(store, path)).toString('latin1'), version] as const,
  );
  const folders = new Map<string, Map<string, FileVersion>>([['.', new Map()]]);
  for (const [path] of patches)
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder))
      folders.set(folder, new Map());
  const put = (path: string, version: FileVersion | undefined): void => {
    const entries = folders.get(posix.dirname(path));
    if (version) entries?.set(posix.basename(path), version);
    else entries?.delete(posix.basename(path));
  };

  const named = [...folders.keys()].map((folder) => `${Buffer.from(folder, 'latin1').toString()}/`);
  const scope = named.length > MAX_NAMED_PATHS ? ['-r', snapshot] : [snapshot, '--', ...named];
  const listing = await readStore(store, ['--literal-pathspecs', 'ls-tree', '-t', '-z', ...scope]);
  for (const entry of splitOutput(listing, 'latin1')) put(...parseEntry(entry));
  for (const [path, version] of patches) put(path, version);

  const depthOf = (folder: string): number => (folder === '.' ? 0 : folder.split('/').length);
  const levels: string[][] = [];
  for (const folder of folders.keys()) (levels[depthOf(folder)] ??= []).push(folder);
  for (const level of levels.slice(1).reverse()) {
    const filled = level.filter((folder) => folders.get(folder)?.size);
    const oids = await writeTrees(
      store,
      filled.map((folder) => folders.get(folder) ?? new Map()),
    );
    for (const folder of level) {
      const isFile = folders.get(posix.dirname(folder))?.get(posix.basename(folder))?.mode !== FOLDER_MODE;
      if (!folders.get(folder)?.size && !isFile) put(folder, undefined);
    }
    filled.forEach((folder, at) => put(folder, { mode: FOLDER_MODE, oid: oids[at] ?? '' }));
  }
  const [patched = ''] = await writeTrees(store, [folders.get('.') ?? new Map()]);
  keepSnapshot(store, patched);
  return patched;
}

/** Writes one tree for each list of entries. */
export async function writeTrees(store: Store, trees: readonly ReadonlyMap<string, FileVersion>[]): Promise<string[]> {
  if (trees.length === 0) return [];
  const typeOf = (mode: string): string =>
    mode === FOLDER_MODE ? 'tree' : mode === SUBMODULE_MODE ? 'commit' : 'blob';
  const entries = trees.flatMap((tree) => [
    ...[...tree].map(([name, { mode, oid }]) => `${mode} ${typeOf(mode)} ${oid}\t${name}`),
    '',
  ]);
  const input = joinInput(entries, 'latin1');
  return (await writeStore(store, ['mktree', '-z', '--missing', '--batch'], { input })).toString().trim().split('\n');
}

/** One line of `git ls-tree`. */
export function parseEntry(entry: string): [path: string, version: FileVersion] {
  const [mode = '', , oid = ''] = entry.split(/[ \t]/, 3);
  return [entry.slice(entry.indexOf('\t') + 1), { mode, oid }];
}
