import { join } from 'node:path';
import { isLitter } from '../guard/files/kinds.ts';
import { isSourcePath } from '../stages/source-path.ts';
import { listFolder, lstatIfExists, unlessUnreadable } from '../state/files.ts';
import type { WriteTarget } from './facts.ts';

const MAX_ENTRIES = 2000;

/** Marks each deleted folder that holds no source, which its name alone does not tell. */
export function markSourceFree(writes: readonly WriteTarget[]): WriteTarget[] {
  return writes.map((target) => {
    const { path, project, relative, isDeleted } = target;
    if (!isDeleted || project.enforcement !== 'full' || !isFolder(path) || isLitter(relative)) return target;
    return { ...target, isSourceFree: !holdsSource(project.root, relative) };
  });
}

/** A folder that cannot be read to its end may hold some. */
export function holdsSource(root: string, folder: string): boolean {
  const { files, isComplete } = walkFiles(root, folder, isSourcePath);
  return !isComplete || files.some(isSourcePath);
}

/** Paths from `root`, without caches and installed packages. Links are not followed. */
export function walkFiles(
  root: string,
  folder: string,
  isEnough?: (file: string) => boolean,
): { files: string[]; isComplete: boolean } {
  const files: string[] = [];
  const entries = [folder];
  for (const [index, entry] of entries.entries()) {
    const path = join(root, entry);
    const names = isFolder(path) ? unlessUnreadable(() => listFolder(path)) : 'file';
    if (names === undefined || index > MAX_ENTRIES) return { files, isComplete: false };
    if (names === 'file') {
      files.push(entry);
      if (isEnough?.(entry)) return { files, isComplete: false };
    } else {
      for (const name of names) if (name !== '.git' && !isLitter(name)) entries.push(entry ? `${entry}/${name}` : name);
    }
  }
  return { files, isComplete: true };
}

function isFolder(path: string): boolean {
  return unlessUnreadable(() => lstatIfExists(path)?.isDirectory()) === true;
}
