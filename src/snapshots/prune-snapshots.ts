import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from '../config/table.ts';
import { listFolder, readText, statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { parseVersioned } from '../state/records.ts';
import { removeUntouched } from '../upkeep/remove-untouched.ts';
import { DAY_MS } from '../upkeep/stamp.ts';
import { writeStore } from './git.ts';
import type { KnownIndex } from './known-index.ts';
import type { SavedChange } from './saved-change.ts';
import { storePath, type Store } from './store.ts';

/** What is younger may belong to a snapshot that is being taken. */
const GRACE_MS = 10 * 60 * 1000;

/** A file of the store, and the objects that it keeps alive. */
type Item = { readonly path: string; readonly at: number; readonly bytes: number; readonly oids: readonly string[] };

/** In each checkout's store, drops what is too old, and then the oldest of the rest until it fits. */
export async function pruneSnapshots({
  snapshot_days,
  snapshot_max_mb,
}: Pick<Settings, 'snapshot_days' | 'snapshot_max_mb'>): Promise<void> {
  const maxAgeMs = snapshot_days * DAY_MS;
  const faults: unknown[] = [];
  for (const name of listFolder(statePath('checkouts'))) {
    removeUntouched(statePath('checkouts', name), maxAgeMs, (entry) => entry !== 'snapshots');
    const folder = statePath('checkouts', name, 'snapshots');
    // The checkout itself may be gone, and is not needed.
    const store = { folder, top: folder, prefix: '', git: undefined };
    await pruneStore(store, maxAgeMs, snapshot_max_mb * 2 ** 20).catch((error: unknown) => faults.push(error));
  }
  if (faults.length > 0) throw faults[0];
}

async function pruneStore(store: Store, maxAgeMs: number, maxBytes: number): Promise<void> {
  for (const name of ['tracks', 'copies', 'changes']) removeUntouched(storePath(store, name), maxAgeMs);
  const indexes = listItems(store.folder, (name, path) =>
    /^index-.*\.json$/.test(name) ? [readJson<KnownIndex>(path)?.snapshot ?? ''] : [],
  );
  // The next snapshot builds on the latest, which stays whatever its size.
  const latest = new Set(indexes.flatMap(({ oids }) => oids));
  const items = [
    ...listItems(storePath(store, 'taken'), (name) => [name.replace(/\.json$/, '')]),
    ...listItems(storePath(store, 'changes'), (_name, path) => listChangeObjects(readJson<SavedChange>(path))),
    ...listItems(storePath(store, 'copies'), () => []),
  ]
    .map((item) => (item.oids.length === 1 && latest.has(item.oids[0] ?? '') ? { ...item, at: Infinity } : item))
    .sort((first, second) => second.at - first.at);
  const objects = listObjects(store);
  const reached =
    objects.size > 0
      ? await groupObjects(
          store,
          items.flatMap(({ oids }) => oids),
        )
      : new Map<string, string[]>();

  let room = maxBytes - (statIfExists(storePath(store, 'index'))?.size ?? 0);
  for (const { path, at, bytes, oids } of items) {
    const needed = oids.flatMap((oid) => reached.get(oid) ?? []);
    room -= needed.reduce((sum, oid) => sum + (objects.get(oid)?.bytes ?? 0), bytes);
    if (at > Date.now() - (room < 0 ? GRACE_MS : maxAgeMs)) for (const oid of needed) objects.delete(oid);
    else rmSync(path, { recursive: true, force: true });
  }
  // Git renews the time of an object that a new snapshot needs again.
  for (const { path } of objects.values())
    if ((statIfExists(path)?.mtimeMs ?? 0) < Date.now() - GRACE_MS) rmSync(path, { force: true });
  // What killed hooks have left.
  removeUntouched(store.folder, DAY_MS, (name) => !/^index-(?!.*\.json$)|\.tmp$/.test(name));
}

/** For each root, the objects that it reaches and no earlier one does. */
async function groupObjects(store: Store, roots: readonly string[]): Promise<Map<string, string[]>> {
  const wanted = new Set(roots.filter((oid) => /^[\da-f]{40,64}$/.test(oid)));
  const args = ['rev-list', '--objects', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const output = await writeStore(store, args, { input: [...wanted].map((oid) => `${oid}\n`).join('') });
  const groups = new Map<string, string[]>();
  let group: string[] = [];
  for (const [, oid = '', name] of output.toString().matchAll(/^([\da-f]+) ?(.*)$/gm)) {
    if (!name && wanted.has(oid)) groups.set(oid, (group = []));
    group.push(oid);
  }
  return groups;
}

function listChangeObjects(change: SavedChange | undefined): string[] {
  const versions = change?.files.flatMap(({ before, after }) => [before, after]) ?? [];
  return [...versions.map((version) => version?.oid), change?.before].filter((oid) => oid !== undefined);
}

function listObjects(store: Store): Map<string, Item> {
  const folder = storePath(store, 'git/objects');
  const objects = listFolder(folder).flatMap((start) => listItems(join(folder, start), (rest) => [start + rest]));
  return new Map(objects.map((object) => [object.oids[0] ?? '', object]));
}

function listItems(folder: string, listOids: (name: string, path: string) => string[]): Item[] {
  return listFolder(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = statIfExists(path);
    return stats
      ? { path, at: stats.mtimeMs, bytes: Math.max(stats.size, stats.blocks * 512), oids: listOids(name, path) }
      : [];
  });
}

function readJson<Value>(path: string): Value | undefined {
  return parseVersioned(readText(path) ?? 'null') as Value | undefined;
}
