import { unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreMissing, listFolder } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { uniqueId } from '../text/short-hash.ts';

/** Keeps text for a session's model until one of its hooks can carry it. */
export function queueMessage(sessionKey: string, text: string): void {
  writeRecord(sessionStatePath(sessionKey, 'inbox', `${uniqueId()}.json`), { text });
}

/** Oldest first. Hooks run in parallel, and a message belongs to the one that manages to delete it. */
export function takeMessages(sessionKey: string): string[] {
  const folder = sessionStatePath(sessionKey, 'inbox');
  const names = listFolder(folder).filter((name) => name.endsWith('.json'));
  return names.sort().flatMap(
    (name) =>
      ignoreMissing(() => {
        const message = readRecord<{ text: string }>(join(folder, name));
        unlinkSync(join(folder, name));
        return message?.text;
      }) ?? [],
  );
}
