import { readFileSync, readlinkSync } from 'node:fs';
import { pathInside } from '../project/checkout.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { listFolder } from '../state/files.ts';
import type { TrackRow } from './track.ts';

const DETACHES = /(?<![&>|<])&(?![&>])|\b(?:nohup|setsid|disown)\b/;

/** Of the processes that a session was last known to have running, those that may still be. */
export function listStillRunning(rows: readonly TrackRow[]): number[] {
  const running = rows.findLast(({ snapshot }) => snapshot)?.running ?? [];
  return running.filter((pid) => pid === 0 || isProcessAlive(pid));
}

/**
 * The processes in the checkout that were started between the hook before a command and this one. Only Linux tells
 * that cheaply; elsewhere the command's text has to, and 0 stands for whatever it left.
 */
export function findLeftRunning(top: string, earlierHookPid: number, command: string): number[] {
  if (process.platform !== 'linux') return DETACHES.test(command) ? [0] : [];
  // Ids are handed out in a circle.
  const isBetween = (pid: number): boolean =>
    earlierHookPid < process.pid
      ? pid > earlierHookPid && pid < process.pid
      : pid > earlierHookPid || pid < process.pid;
  return listFolder('/proc')
    .map(Number)
    .filter((pid) => isBetween(pid) && pid !== process.ppid && mayWriteIn(top, pid));
}

function mayWriteIn(top: string, pid: number): boolean {
  try {
    if (pathInside(top, readlinkSync(`/proc/${pid}/cwd`)) === undefined) return false;
    return !/paqad[^\0]*\0hook\0/.test(readFileSync(`/proc/${pid}/cmdline`, 'utf8'));
  } catch {
    // It has ended, or is another user's.
    return false;
  }
}
