import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { binPath } from '../setup/self.ts';

/** Starts a paqad command that outlives the hook. A host waits for any child that holds the hook's stdio. */
export function startDetached(args: readonly string[]): void {
  spawn(process.execPath, [binPath(), ...args], { cwd: homedir(), detached: true, stdio: 'ignore', windowsHide: true })
    // The next turn of the job tries again.
    .on('error', () => {})
    .unref();
}
