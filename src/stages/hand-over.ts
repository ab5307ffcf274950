import type { SessionRef } from '../sessions/session-ref.ts';
import { readText, removeFile } from '../state/files.ts';
import { checkoutStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { readChange, type Change } from './change.ts';
import { findOpenChange, joinChange } from './open-change.ts';

const MAX_SHARING_SESSIONS = 20;

/** `/clear` gives a session a new id, so its change is found again through the host's process. */
export function followProcess({ root, host, pid, key, sharedProcess }: SessionRef, isCleared: boolean): void {
  if (pid === undefined) return;
  const path = checkoutStatePath(root, 'processes', `${host}-${pid}.json`);
  const earlier = readField<string[]>(path, 'sessions') ?? [];
  if (earlier.includes(key)) return;
  if (isCleared) {
    // Where one process serves several windows, only a change that all of them share is surely this one's.
    const [change, ...others] = new Set(earlier.map((session) => findOpenChange(root, session)));
    if (change && others.length === 0) joinChange(root, key, change);
  }
  writeRecord(path, { sessions: sharedProcess ? [...earlier, key].slice(-MAX_SHARING_SESSIONS) : [key] });
}

/** A new session is offered this change, but never given it: its work may be something else. */
export function leaveChange({ root, key }: SessionRef): void {
  const change = findOpenChange(root, key);
  if (change) writeRecord(offerPath(root), { change });
}

/** A change that a running session has is no longer on offer. */
export function withdrawOffer({ root, key }: SessionRef): void {
  const offered = readField<string>(offerPath(root), 'change');
  if (offered && offered === findOpenChange(root, key)) removeFile(offerPath(root));
}

export function findLeftChange(root: string): Change | undefined {
  const id = readField<string>(offerPath(root), 'change');
  const change = id === undefined ? undefined : readChange(root, id);
  return change?.openedAt !== undefined && change.closedAt === undefined ? change : undefined;
}

function readField<Value>(path: string, name: string): Value | undefined {
  return (parseVersioned(readText(path) ?? 'null') as Record<string, Value> | undefined)?.[name];
}

function offerPath(root: string): string {
  return checkoutStatePath(root, 'left-change.json');
}
