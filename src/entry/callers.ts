import type { LedgerAuthor } from '../ledger/ledger.ts';
import { listFolder, readText, removeFile } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';

/** A session that is about to run paqad. Gemini CLI gives its commands no session id, so the hook leaves this. */
export type Caller = LedgerAuthor & {
  readonly pid?: number;
  /** The arguments of each run of paqad in the command. */
  readonly runs: readonly (readonly string[])[];
  readonly at: number;
};

export function announceCaller(caller: Caller, command: string): void {
  writeRecord(callerPath(caller.key, command), caller);
}

/** Without a command, all of the session's: a call that the person refused never reports its end. */
export function withdrawCaller(sessionKey: string, command?: string): void {
  const paths = command === undefined ? listCallerPaths(`${sessionKey}.`) : [callerPath(sessionKey, command)];
  for (const path of paths) removeFile(path);
}

/** Newest first. */
export function listCallers(): Caller[] {
  return listCallerPaths('')
    .flatMap((path) => (parseVersioned(readText(path) ?? '') as Caller | undefined) ?? [])
    .sort((first, second) => second.at - first.at);
}

function listCallerPaths(prefix: string): string[] {
  const names = listFolder(statePath('callers')).filter((name) => name.startsWith(prefix) && name.endsWith('.json'));
  return names.map((name) => statePath('callers', name));
}

function callerPath(sessionKey: string, command: string): string {
  return statePath('callers', `${sessionKey}.${shortHash(command)}.json`);
}
