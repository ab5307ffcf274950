import type { Checkout } from '../project/checkout.ts';
import { readStore } from './git.ts';
import { MAX_KEPT_BYTES, MAX_KEPT_MB, type FileChange, type FileVersion, type SnapshotId } from './snapshot.ts';
import { locateStore, type Store } from './store.ts';
import { findVersions } from './trees.ts';

const MAX_READ_BYTES = 256 * 2 ** 20;

export const NOT_KEPT = `its content is not kept (over ${MAX_KEPT_MB} MB, unreadable or pruned)`;

export type Contents = {
  /** Nothing when there was no such file. For a link, where it points. */
  readonly before?: Buffer;
  readonly after?: Buffer;
  /** Why a side is missing although the file existed. Such a file has not been looked at. */
  readonly unavailable?: string;
};

/** Both sides of each change, in order, from one run of git. */
export async function readContents(checkout: Checkout, changes: readonly FileChange[]): Promise<Contents[]> {
  const versions = changes.flatMap(({ before, after }) => [after, before]);
  const store = locateStore(checkout);
  const sizes = await measureBlobs(store, versions);
  let room = MAX_READ_BYTES;
  const fitting = [...sizes].filter(([, size]) => size <= MAX_KEPT_BYTES && (room -= size) >= 0);
  const blobs = await readBlobs(
    store,
    fitting.map(([oid]) => oid),
  );
  return changes.map(({ before, after }) => {
    const missing = [before, after].find((version) => version && !blobs.has(version.oid));
    const isKept = missing && (sizes.get(missing.oid) ?? Infinity) <= MAX_KEPT_BYTES;
    return {
      before: before && blobs.get(before.oid),
      after: after && blobs.get(after.oid),
      unavailable: missing && (isKept ? `the change is larger than ${MAX_READ_BYTES / 2 ** 20} MB` : NOT_KEPT),
    };
  });
}

/** Nothing when the snapshot has no such file. Throws when it has, but not its content. */
export async function readFileAt(checkout: Checkout, snapshot: SnapshotId, path: string): Promise<Buffer | undefined> {
  const store = locateStore(checkout);
  const version = (await findVersions(store, snapshot, [path])).get(path);
  if (!version) return undefined;
  const content = (await readBlobs(store, [version.oid])).get(version.oid);
  if (!content) throw new Error(`${path} cannot be read from the snapshot: ${NOT_KEPT}`);
  return content;
}

/** The size of each version whose content is at hand. */
export async function measureBlobs(
  store: Store,
  versions: readonly (FileVersion | undefined)[],
): Promise<Map<string, number>> {
  const oids = new Set(versions.flatMap((version) => version?.oid ?? []));
  if (oids.size === 0) return new Map();
  const output = await readStore(store, ['cat-file', '--batch-check'], { input: `${[...oids].join('\n')}\n` });
  const rows = output
    .toString()
    .split('\n')
    .map((line) => line.split(' '));
  return new Map(rows.flatMap(([oid = '', type, size]) => (type === 'blob' ? [[oid, Number(size)] as const] : [])));
}

export async function readBlobs(store: Store, oids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (oids.length === 0) return blobs;
  const output = await readStore(store, ['cat-file', '--batch'], { input: `${oids.join('\n')}\n` });
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const [oid = '', , size] = output.toString('latin1', at, start - 1).split(' ');
    if (size !== undefined) blobs.set(oid, output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return blobs;
}
