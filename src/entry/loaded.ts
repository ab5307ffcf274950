import { removeFile, statIfExists } from '../state/files.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';
import { writeRecord } from '../state/records.ts';

/** Each subagent has a context of its own, so it loads for itself. */
export function hasLoaded(sessionKey: string, subagentId?: string): boolean {
  return statIfExists(loadedPath(sessionKey, subagentId)) !== undefined;
}

export function markLoaded(sessionKey: string, subagentId?: string): void {
  writeRecord(loadedPath(sessionKey, subagentId), { at: Date.now() });
}

export function forgetLoad(sessionKey: string, subagentId?: string): void {
  removeFile(loadedPath(sessionKey, subagentId));
}

function loadedPath(sessionKey: string, subagentId?: string): string {
  return sessionStatePath(sessionKey, 'loaded', subagentId ? `subagent-${fileSafe(subagentId)}.json` : 'agent.json');
}
