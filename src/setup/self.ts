import { join } from 'node:path';
import { version } from '../../package.json';
import { statePath } from '../state/paths.ts';

export const VERSION: string = version;

/** The running build's `paqad.cjs`. Start it with `process.execPath`. */
export function binPath(): string {
  // Both bundles sit one folder below it. Tests import this file as source.
  return join(import.meta.dirname, import.meta.filename.endsWith('.ts') ? '../../dist' : '..', 'paqad.cjs');
}

/** Runs any command of the installed copy, whatever its version. It exists once `paqad install` has run. */
export function launcherPath(): string {
  return statePath('bin', process.platform === 'win32' ? 'paqad.cmd' : 'paqad');
}
