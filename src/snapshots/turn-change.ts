import type { Checkout } from '../project/checkout.ts';
import { attributeSpans } from './attribute.ts';
import { blameFile, type Touch } from './blame.ts';
import { listUncommitted } from './commits.ts';
import { joinRenames } from './diff-snapshots.ts';
import { isOnlyIgnored, readNamedFiles } from './named-files.ts';
import { listStillRunning } from './running.ts';
import { saveChange, type ChangeRef } from './saved-change.ts';
import { sightTree } from './sight-tree.ts';
import type { BlamedChange, FileVersion, SnapshotId } from './snapshot.ts';
import { listSpans } from './spans.ts';
import { locateStore, type Store } from './store.ts';
import { addRoot, appendToTrack, listTouchedRoots, readTrack, removeRoot } from './track.ts';
import { findVersions, patchSnapshot } from './trees.ts';

const OUTSIDE_GIT = 'This is not a git repository, so only the edits that paqad saw are listed.';
const BLIND = 'outside git, what a command changes cannot be seen';
const PRUNED = "the snapshots of this session's work have been pruned";

export type ChangedFile = BlamedChange & { readonly uncommitted: boolean };

/** What one session has changed in one checkout since its last verdict there. Plain data. */
export type TurnChange = {
  readonly root: string;
  readonly sessionKey: string;
  readonly at: number;
  /** The working tree now. Nothing outside git, and when the snapshot failed. */
  readonly present?: SnapshotId;
  /** The present tree with `files` as they were before, so it keeps what others have changed meanwhile. */
  readonly before?: SnapshotId;
  /** `readContents` gives the bytes of both sides. */
  readonly files: readonly ChangedFile[];
  /** Why `files` may be incomplete. With this, an empty list does not mean that nothing changed. */
  readonly failure?: string;
  /** To be shown with the verdict. */
  readonly note?: string;
  /** For `readChangeDiffs` and undo. Nothing when there are no files and no failure. */
  readonly ref?: ChangeRef;
};

/** Takes a snapshot. One that fails is told in `failure`; this throws only when git cannot be run at all. */
export async function readTurnChange(checkout: Checkout, sessionKey: string): Promise<TurnChange> {
  const store = locateStore(checkout);
  // Read first: a call that starts during the snapshot belongs to the next change.
  const readAt = Date.now();
  const rows = readTrack(store, sessionKey);
  const at = Math.max(readAt, rows.at(-1)?.at ?? 0);
  const spans = listSpans(rows);
  const now = await sightTree(checkout);
  const present = now.snapshot;
  const attributed = await attributeSpans(store, sessionKey, spans, now);
  const blamed = await blameFiles(store, attributed.touches, present);
  const isBlind = !checkout.git && spans.some(({ call }) => call?.opaque);
  const isPruned = rows.length === 0 && listTouchedRoots(sessionKey).includes(checkout.root);
  const failure = now.failure ?? attributed.failure ?? (isBlind ? BLIND : isPruned ? PRUNED : undefined);

  const [before, uncommitted] = await Promise.all([
    present && patchSnapshot(store, present, new Map(blamed.map((file) => [file.path, file.before]))),
    present && blamed.length > 0 ? listUncommitted(checkout, present) : undefined,
  ]);
  const dirty = uncommitted && new Set(uncommitted.map(({ path }) => path));
  const files = (before && present ? await joinRenames(store, blamed, before, present) : blamed).map((file) => ({
    ...file,
    uncommitted: !dirty || dirty.has(file.path) || dirty.has(file.renamedFrom ?? file.path),
  }));
  const saved = { kind: 'turn', label: 'the turn', sessionKey, files, before, failure } as const;
  const ref = files.length > 0 || failure ? saveChange(checkout, saved) : undefined;
  const note = checkout.git ? undefined : OUTSIDE_GIT;
  return { root: checkout.root, sessionKey, at, present, before, files, failure, note, ref };
}

/**
 * Ends a change: the session's next one starts at the moment this one was read. With `carryOver`, for a turn that is
 * sent back, its files stay part of the next change instead.
 */
export function markJudged(
  checkout: Checkout,
  { sessionKey, at, present }: Pick<TurnChange, 'sessionKey' | 'at' | 'present'>,
  { carryOver = false }: { readonly carryOver?: boolean } = {},
): void {
  if (carryOver) return;
  const store = locateStore(checkout);
  const running = listStillRunning(readTrack(store, sessionKey)).filter((pid) => pid > 0);
  appendToTrack(store, sessionKey, { type: 'judged', at, snapshot: present, branch: checkout.git?.branch, running });
  (running.length > 0 ? addRoot : removeRoot)(sessionKey, 'background', checkout.root);
  removeRoot(sessionKey, 'touched', checkout.root);
  // Looked for after the removal, so that a parallel hook's mark cannot be lost.
  if (listSpans(readTrack(store, sessionKey)).some(({ call }) => call)) addRoot(sessionKey, 'touched', checkout.root);
}

async function blameFiles(
  store: Store,
  touches: ReadonlyMap<string, Touch[]>,
  present: SnapshotId | undefined,
): Promise<BlamedChange[]> {
  const paths = [...touches.keys()].sort();
  const versions: ReadonlyMap<string, FileVersion | undefined> = present
    ? await findVersions(store, present, paths)
    : await readNamedFiles(store, paths);
  return paths
    .flatMap((path) => blameFile(touches.get(path) ?? [], versions.get(path)) ?? [])
    .filter((change) => !isOnlyIgnored(store, change));
}
