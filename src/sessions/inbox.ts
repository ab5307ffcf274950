import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { MessageKind } from '../messages/kinds.ts';
import { ignoreMissing, listFolder, readText } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { FORMAT_VERSION, parseVersioned, writeRecord } from '../state/records.ts';
import { uniqueId } from '../text/short-hash.ts';
import { isProcessAlive } from './process-alive.ts';

/** `ID.json` waits. `ID.json.PID` is in the hands of that process, and waits again if the process dies. */
const FILE_NAME = /^(.+\.json)(?:\.(\d+))?$/;

/** How the dashboard knows a message that a person sent. Its parts share this. */
export type Label = {
  readonly id: string;
  readonly kind: MessageKind;
  /** Masked. */
  readonly excerpt: string;
  /** The host's own process, by which the message follows a `/clear`. */
  readonly agentPid?: number;
};

export type Entry = { readonly text: string; readonly label?: Label; readonly isLastPart?: boolean };
export type Queued = Entry & { readonly name: string; readonly path: string; readonly isTaken: boolean };

/** Keeps text for a session's model until one of its hooks can carry it. It wakes nobody, and is not shown. */
export function queueMessage(sessionKey: string, text: string): void {
  queueEntry(sessionKey, uniqueId(), { text });
}

export function queueEntry(sessionKey: string, id: string, entry: Entry): void {
  writeRecord(inboxPath(sessionKey, `${id}.json`), entry);
}

export function inboxPath(sessionKey: string, ...name: readonly string[]): string {
  return sessionStatePath(sessionKey, 'inbox', ...name);
}

/** Oldest first. A damaged file is passed over, so that it holds up no other. */
export function listInbox(sessionKey: string): Queued[] {
  return listFolder(inboxPath(sessionKey))
    .sort()
    .flatMap((file) => {
      const [, name, holder] = FILE_NAME.exec(file) ?? [];
      const path = inboxPath(sessionKey, file);
      const entry = name && (parseVersioned(readText(path) ?? '') as (Entry & { v: number }) | undefined);
      if (!entry || entry.v !== FORMAT_VERSION || typeof entry.text !== 'string') return [];
      return { ...entry, name, path, isTaken: holder !== undefined && isProcessAlive(Number(holder)) };
    });
}

/** Hooks and the dashboard run side by side, and an entry belongs to the one that manages to rename it. */
export function takeEntry(entry: Queued): Queued | undefined {
  return entry.isTaken ? undefined : moveEntry(entry, join(entry.path, '..', `${entry.name}.${process.pid}`));
}

/** Puts a taken entry back, or gives an entry to another session. */
export function returnEntry(entry: Queued, sessionKey: string): void {
  moveEntry(entry, inboxPath(sessionKey, entry.name));
}

export function removeEntry({ path }: Queued): void {
  rmSync(path, { force: true });
}

function moveEntry(entry: Queued, path: string): Queued | undefined {
  return ignoreMissing(() => {
    renameSync(entry.path, path);
    return { ...entry, path };
  });
}
