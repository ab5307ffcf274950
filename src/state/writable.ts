import { accessSync, constants, mkdirSync } from 'node:fs';
import { statePath } from './paths.ts';

/** False for a command in an agent's sandbox, and in a container without a home. */
export function canWriteState(): boolean {
  try {
    mkdirSync(statePath(), { recursive: true, mode: 0o700 });
    accessSync(statePath(), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
