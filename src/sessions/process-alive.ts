import { readFileSync } from 'node:fs';

/** A process of another user counts as gone: its id was reused. */
export function isProcessAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A zombie still takes signals, and in a container without an init it is never collected.
    return process.platform !== 'linux' || !/\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
