import { join } from 'node:path';
import { listFolder, readText, removeFile, statIfExists } from '../state/files.ts';
import { appendRow, readRows } from '../state/json-lines.ts';
import { sessionStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import type { FileCopy } from './copies.ts';
import type { SnapshotId } from './snapshot.ts';
import { storePath, type Store } from './store.ts';

/** A session that has written nothing for this long no longer counts as being at work. */
const AT_WORK_MS = 60 * 60 * 1000;

/** What was seen of a checkout at one moment: all of it, or the files that a call names. */
export type Sighting = {
  readonly at: number;
  readonly snapshot?: SnapshotId;
  readonly copies?: readonly FileCopy[];
  /** Why there is no snapshot although there should be. */
  readonly failure?: string;
  readonly branch?: string;
  /** Processes that the session's commands have left running. 0 stands for one whose id is not known. */
  readonly running?: readonly number[];
};

export type CallStart = Sighting & {
  readonly type: 'start';
  readonly id: string;
  readonly kind: 'edit' | 'command';
  /** Masked. */
  readonly summary: string;
  /** The files and folders that it is known to write, from the top of the repository. */
  readonly named: readonly string[];
  /** It may write others, too. */
  readonly opaque: boolean;
  readonly hostPid?: number;
};

/** Without `finished`, the host never said that the call ran to its end. */
export type CallEnd = Sighting & { readonly type: 'end'; readonly id: string; readonly finished: boolean };

export type Judgement = Sighting & { readonly type: 'judged' };

/** A track is what one session did in one checkout. It is only appended to, so parallel hooks need no lock. */
export type TrackRow = CallStart | CallEnd | Judgement;

export function trackPath(store: Store, sessionKey: string): string {
  return storePath(store, 'tracks', `${sessionKey}.jsonl`);
}

export function appendToTrack(store: Store, sessionKey: string, row: TrackRow): void {
  appendRow(trackPath(store, sessionKey), row);
}

/** In order of time, which parallel hooks need not write in. */
export function readTrack(store: Store, sessionKey: string): TrackRow[] {
  const rows: TrackRow[] = [];
  let earliest = 0;
  readRows<TrackRow>(trackPath(store, sessionKey), 0, (row) => {
    // What was written after a verdict comes after it, even when the clock has been set back.
    const at = Math.max(row.at, earliest);
    if (row.type === 'judged') earliest = at + 1;
    rows.push({ ...row, at });
  });
  return rows.sort((first, second) => first.at - second.at);
}

/** The sessions that have written to their track since a given time. */
export function listSessions(store: Store, since: number): string[] {
  return listFolder(storePath(store, 'tracks'))
    .map((name) => name.replace(/\.jsonl$/, ''))
    .filter((key) => (statIfExists(trackPath(store, key))?.mtimeMs ?? 0) >= since);
}

export function isAnySessionAtWork(store: Store): boolean {
  return listSessions(store, Date.now() - AT_WORK_MS).some((key) => readTrack(store, key).at(-1)?.type !== 'judged');
}

/** The roots of the checkouts in which a session may have changed something since its last verdict there. */
export function listTouchedRoots(sessionKey: string): string[] {
  return listRoots(sessionKey, 'touched');
}

/** `touched` awaits a verdict. `background` has had one, but a process of the session was still running there. */
export type RootList = 'touched' | 'background';

export function listRoots(sessionKey: string, list: RootList): string[] {
  const folder = sessionStatePath(sessionKey, list);
  return listFolder(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => (parseVersioned(readText(join(folder, name)) ?? 'null') as { root?: string })?.root ?? []);
}

export function addRoot(sessionKey: string, list: RootList, root: string): void {
  const path = rootPath(sessionKey, list, root);
  if (!statIfExists(path)) writeRecord(path, { root });
}

export function removeRoot(sessionKey: string, list: RootList, root: string): void {
  removeFile(rootPath(sessionKey, list, root));
}

function rootPath(sessionKey: string, list: RootList, root: string): string {
  return sessionStatePath(sessionKey, list, `${shortHash(root)}.json`);
}
