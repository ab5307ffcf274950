import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const SHELL = /^-?(?:a|ba|da|fi|k|z)?sh$/;

/** The process that started this hook. `args` is known only on Linux. */
export function findParentProcess(): { pid?: number; args?: readonly string[] } {
  // There the parent is a shell that ends with the hook, which would read as the agent's end.
  if (process.platform === 'win32') return {};
  // Elsewhere the launcher's `exec` leaves the host as the direct parent.
  if (process.platform !== 'linux') return { pid: process.ppid };
  try {
    return skipShells(process.ppid);
  } catch {
    // The process has just ended, or /proc is not mounted.
    return {};
  }
}

function skipShells(pid: number): { pid: number; args: readonly string[] } {
  const args = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
  if (!SHELL.test(basename(args[0] ?? ''))) return { pid, args };
  return skipShells(Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]));
}
