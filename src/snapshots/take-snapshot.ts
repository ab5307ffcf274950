import { rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../project/checkout.ts';
import { statIfExists } from '../state/files.ts';
import { shortHash, uniqueId } from '../text/short-hash.ts';
import { openStore } from './create-store.ts';
import { copyExcludes } from './excludes.ts';
import { findChangedFiles, findKeptIgnored, findTrackedIgnored } from './find-files.ts';
import { askRepository, writeStore } from './git.ts';
import { adoptIndex, publishIndex, type KnownIndex } from './known-index.ts';
import type { SnapshotId } from './snapshot.ts';
import { locateStore, storePath, type Store } from './store.ts';
import { keepSnapshot, updatePermissions } from './taken.ts';
import { stampFile, statFile, updateIndex } from './update-index.ts';

/** Git compares whole seconds, so it can miss a second change to a file this soon after the first. */
const RECENT_MS = 1100;

/** Keeps the working tree as it is now: every file that is tracked or not ignored. Throws when it cannot. */
export async function takeSnapshot(checkout: Pick<Checkout, 'root' | 'git'>): Promise<SnapshotId> {
  const store = locateStore(checkout);
  if (!store.git) throw new Error(`${checkout.root} is not in a git repository`);
  // Each run has an index of its own, so parallel hooks need no lock and a killed one leaves none.
  const index = storePath(store, `index-${uniqueId()}`);
  try {
    return await refresh(store, index, join(store.git.gitDir, 'index'));
  } finally {
    rmSync(index, { force: true });
  }
}

async function refresh(store: Store, index: string, userIndex: string): Promise<SnapshotId> {
  const recentFrom = Date.now() - RECENT_MS;
  const facts = await openStore(store);
  const sources = { excludes: shortHash(copyExcludes(store, facts)), userIndex: stampFile(statIfExists(userIndex)) };
  await refuseIgnoredProject(store);
  const known = adoptIndex(store, index);
  const { files, dropped, trackedIgnored, watched } = await compareWithIndex(store, index, known, sources);

  let snapshot = known?.snapshot;
  if (snapshot === undefined || files.size + dropped.length > 0) {
    await updateIndex(store, { index, hash: facts.hash, files, dropped });
    const permissions = updatePermissions(store, snapshot, files, dropped);
    snapshot = (await writeStore(store, ['write-tree', '--missing-ok'], { index })).toString().trim();
    keepSnapshot(store, snapshot, permissions);
  } else keepSnapshot(store, snapshot);

  const stamps = [...watched]
    .filter(([path, stats]) => (stats ? stats.ctimeMs > recentFrom : trackedIgnored.has(path)))
    .map(([path, stats]) => [path, stampFile(stats)] as const);
  publishIndex(store, index, { snapshot, ...sources, trackedIgnored: [...trackedIgnored], stamps });
  return snapshot;
}

type Comparison = {
  readonly files: Map<string, Stats>;
  readonly dropped: string[];
  readonly trackedIgnored: Set<string>;
  /** Every file that was looked at, changed or not. */
  readonly watched: Map<string, Stats | undefined>;
};

async function compareWithIndex(
  store: Store,
  index: string,
  known: KnownIndex | undefined,
  sources: Pick<KnownIndex, 'excludes' | 'userIndex'>,
): Promise<Comparison> {
  const [{ changed, gone }, relisted] = await Promise.all([
    findChangedFiles(store, index),
    known?.userIndex === sources.userIndex ? undefined : findTrackedIgnored(store),
  ]);
  const hasNewRules =
    known?.excludes !== sources.excludes || [...changed, ...gone].some((path) => /(?:^|\/)\.gitignore$/.test(path));
  const listed = relisted ?? (hasNewRules || !known ? await findTrackedIgnored(store) : known.trackedIgnored);
  const trackedIgnored = new Set(listed);
  const hasNewList = listed.join('\0') !== known?.trackedIgnored.join('\0');
  const matched = known && (hasNewRules || hasNewList) ? await findKeptIgnored(store, index) : [];

  const dropped = [...gone, ...matched.filter((path) => !trackedIgnored.has(path))];
  const watched = new Map<string, Stats | undefined>(dropped.map((path) => [path, undefined]));
  const files = new Map<string, Stats>();
  const look = (path: string, knownStamp?: string): void => {
    if (watched.has(path)) return;
    const stats = statFile(store, path);
    watched.set(path, stats);
    if (stampFile(stats) === knownStamp) return;
    if (stats) files.set(path, stats);
    if (!stats || knownStamp !== undefined) dropped.push(path);
  };
  for (const path of changed) look(path);
  for (const [path, stamp] of known?.stamps ?? []) if (stamp || trackedIgnored.has(path)) look(path, stamp);
  if (hasNewList) for (const path of listed) look(path);
  return { files, dropped, trackedIgnored, watched };
}

/** A project below a repository that ignores it, such as one for dotfiles, would always look unchanged. */
async function refuseIgnoredProject({ top, prefix }: Store): Promise<void> {
  if (!prefix) return;
  const ignored = await askRepository(top, ['check-ignore', '--', `./${prefix}`], { accepts: [1] });
  if (ignored.length > 0) throw new Error(`the repository at ${top} ignores this project. Run \`git init\` in it`);
}
