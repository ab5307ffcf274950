import { unlinkSync } from 'node:fs';
import { fingerprintCall } from '../hosts/describe-call.ts';
import type { ToolCall } from '../hosts/event.ts';
import { ignoreMissing, listFolder, readText } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import type { CallStart } from './track.ts';
import { joinPath } from '../state/join-path.ts';

/** A call that has started in a checkout and not ended. Its own events cannot tell where: a `cd` moves the session. */
export type OpenCall = {
  readonly root: string;
  readonly start: CallStart;
  readonly hookPid: number;
  readonly subagent?: string;
};

/** Names a call in all of its events. Without an id, two calls of one text share a name. */
export function nameCall(call: ToolCall): string {
  return call.id ? shortHash(call.id) : fingerprintCall(call);
}

export function noteOpenCall(sessionKey: string, name: string, open: OpenCall): void {
  writeRecord(sessionStatePath(sessionKey, 'open-calls', `${name}.${open.start.id}.json`), open);
}

/** A call belongs to the hook that manages to delete its note. */
export function takeOpenCalls(sessionKey: string, isOver: (name: string, open: OpenCall) => boolean): OpenCall[] {
  const folder = sessionStatePath(sessionKey, 'open-calls');
  return listFolder(folder)
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => {
      const open = parseVersioned(readText(joinPath(folder, file)) ?? 'null') as OpenCall | undefined;
      if (!open || !isOver(file.slice(0, file.indexOf('.')), open)) return [];
      return ignoreMissing(() => (unlinkSync(joinPath(folder, file)), open)) ?? [];
    });
}
