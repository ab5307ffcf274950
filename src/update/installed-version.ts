import { readCurrentCopy } from '../setup/installed-copy.ts';

/** The version of the copy that hooks run. Nothing before `paqad install`. */
export function readInstalledVersion(): string | undefined {
  return readCurrentCopy()?.replace(/-[\da-f]+$/, '');
}
