import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../state/files.ts';

/** Removes the entries of a folder in which nothing has been written for this long. */
export function removeUntouched(folder: string, ageMs: number, mustStay?: (name: string) => boolean): void {
  for (const name of listFolder(folder)) {
    const path = join(folder, name);
    if (!mustStay?.(name) && !wasTouched(path, Date.now() - ageMs)) rmSync(path, { recursive: true, force: true });
  }
}

function wasTouched(path: string, since: number): boolean {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry || entry.mtimeMs >= since) return true;
  return entry.isDirectory() && listFolder(path).some((name) => wasTouched(join(path, name), since));
}
