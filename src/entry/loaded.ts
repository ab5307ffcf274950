import { writeFileSync } from 'node:fs';
import { removeFile, statIfExists, withFolder } from '../state/files.ts';
import { fileSafe, sessionStatePath } from '../state/paths.ts';

/** Each subagent has a context of its own, so it loads for itself. */
export function hasLoaded(sessionKey: string, subagentId?: string): boolean {
  return statIfExists(loadedPath(sessionKey, subagentId)) !== undefined;
}

/** An empty file, which a full disk still has room for. */
export function markLoaded(sessionKey: string, subagentId?: string): void {
  const path = loadedPath(sessionKey, subagentId);
  withFolder(path, () => writeFileSync(path, '', { mode: 0o600 }));
}

export function forgetLoad(sessionKey: string, subagentId?: string): void {
  removeFile(loadedPath(sessionKey, subagentId));
}

function loadedPath(sessionKey: string, subagentId?: string): string {
  return sessionStatePath(sessionKey, 'loaded', subagentId ? `subagent-${fileSafe(subagentId)}` : 'agent');
}
