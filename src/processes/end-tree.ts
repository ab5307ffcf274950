import { execaSync } from 'execa';
import { errorCode } from '../state/files.ts';

/** Kills a running process that leads its own group, and the descendants that have left that group. */
export function endTree(pid: number): void {
  if (process.platform === 'win32') {
    execaSync('taskkill', ['/pid', String(pid), '/t', '/f'], { reject: false });
    return;
  }
  const listing = execaSync('ps', ['-A', '-o', 'pid=,ppid=,pgid='], { reject: false, timeout: 5000 });
  const rows = (listing.failed ? [] : listing.stdout.split('\n')).map((row) => row.trim().split(/\s+/).map(Number));
  const family = new Set([pid]);
  for (const member of family) {
    for (const [child, parent, group] of rows) if (child && (parent === member || group === member)) family.add(child);
  }
  endGroup(pid);
  for (const member of family) kill(member);
}

/** Kills what a process has left behind in its group. */
export function endGroup(pid: number): void {
  if (process.platform !== 'win32') kill(-pid);
}

function kill(target: number): void {
  try {
    process.kill(target, 'SIGKILL');
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
