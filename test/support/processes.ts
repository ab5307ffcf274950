import { spawnSync } from 'node:child_process';
import { errorCode } from '../../src/state/files.ts';

/** Kills a process that leads its own group, and its descendants: hosts start hooks in groups of their own. */
export function killTree(pid: number): void {
  // Stopped first, so that it starts nothing after the list has been made.
  killIfRunning(-pid, 'SIGSTOP');
  const rows = listProcesses('-A', '-o', 'pid=', '-o', 'ppid=')
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const parent of family) family.push(...rows.filter((row) => row[1] === parent).map((row) => row[0]!));
  for (const target of [-pid, ...family]) killIfRunning(target);
}

export function killIfRunning(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    // macOS answers EPERM for a group that holds only zombies.
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}

/** A zombie does not count: in a container, nothing may ever collect an orphan. */
export function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(listProcesses('-o', 'stat=', '-p', String(pid)));
}

function listProcesses(...args: string[]): string {
  const { stdout, error } = spawnSync('ps', args, { encoding: 'utf8' });
  if (error) throw error;
  return stdout;
}
