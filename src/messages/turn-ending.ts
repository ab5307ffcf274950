import { unlinkSync, writeFileSync } from 'node:fs';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { readText, withFolder } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';

/** The journal calls a session idle while its checks still run. That hook will take the inbox, so nobody need wake it. */
export function markTurnEnding(sessionKey: string): void {
  const path = sessionStatePath(sessionKey, 'ending');
  try {
    withFolder(path, () => writeFileSync(path, String(process.pid)));
    process.once('exit', () => readText(path) === String(process.pid) && unlinkSync(path));
  } catch {
    // A full disk must not keep the turn from being checked.
  }
}

export function isTurnEnding(sessionKey: string): boolean {
  const pid = Number(readText(sessionStatePath(sessionKey, 'ending')));
  return pid > 0 && isProcessAlive(pid);
}
