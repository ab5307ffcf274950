import { unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreMissing, listFolder } from '../state/files.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';

/** A session, or one of its subagents. */
export type Listener = { readonly key: string; readonly subagent?: string };

/** A decision that a listener raised or was paused by, and of whose end it has not been told. */
export type Awaited = { readonly root: string; readonly id: string; readonly since: number };

export function awaitDecision(listener: Listener, root: string, { id, since }: Omit<Awaited, 'root'>): void {
  writeRecord(awaitedPath(listener, root, id), { root, id, since: Math.floor(since) });
}

export function listAwaited(listener: Listener): Awaited[] {
  const folder = awaitedFolder(listener);
  return listFolder(folder)
    .flatMap((name) => (name.endsWith('.json') ? (readRecord<Awaited>(join(folder, name)) ?? []) : []))
    .sort((first, second) => first.since - second.since);
}

/** Hooks run in parallel, and the news belongs to the one for which this is true. */
export function takeAwaited(listener: Listener, root: string, id: string): boolean {
  const remove = (): boolean => {
    unlinkSync(awaitedPath(listener, root, id));
    return true;
  };
  return ignoreMissing(remove) ?? false;
}

function awaitedFolder({ key, subagent }: Listener): string {
  return sessionStatePath(key, subagent === undefined ? 'decisions' : `decisions-${fileSafe(subagent)}`);
}

function awaitedPath(listener: Listener, root: string, id: string): string {
  return join(awaitedFolder(listener), `${shortHash(join(root, id))}.json`);
}
