import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { pathInside } from '../../project/checkout.ts';
import { statIfExists } from '../../state/files.ts';
import type { Line } from '../scene.ts';
import { isDisposableByName, isOutput, isPrecious, isReinstalled } from './kinds.ts';

/** How many entries one search looks at. */
const MAX_ENTRIES = 20_000;

/** The files at or below a path of a project that neither git nor a build could bring back. */
export async function listAtRisk(line: Line, path: string, top: string, isRepository: boolean): Promise<string[]> {
  const below = pathInside(top, path) ?? '';
  if (!lookAt(path)) return [];
  if (!isRepository) {
    const names = below.split('/');
    const output = names.findIndex(isDisposableByName);
    return searchLoose(top, below, output < 0 ? undefined : names.slice(0, output + 1).join('/'));
  }
  const changes = await line.readChanges(top);
  return changes.flatMap(({ state, path: entry }) => {
    const name = entry.replace(/\/$/, '');
    const start =
      below === '' || `${name}/`.startsWith(`${below}/`) ? name : below.startsWith(`${name}/`) ? below : undefined;
    if (start === undefined || state.includes('D')) return [];
    return state === '??' || state === '!!'
      ? searchLoose(top, start, state === '!!' ? name : undefined)
      : [join(top, start)];
  });
}

/** Repositories at or just below a temporary folder. */
export function findRepositories(folder: string, depth = 3): string[] {
  if (!lookAt(folder)?.isDirectory() || isReinstalled(basename(folder))) return [];
  if (statIfExists(join(folder, '.git', 'HEAD'))) return [folder];
  return depth === 0
    ? []
    : readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
        entry.isDirectory() ? findRepositories(join(folder, entry.name), depth - 1) : [],
      );
}

/** Deleting a link leaves what it points at. */
export function lookAt(path: string): Stats | undefined {
  return statIfExists(path) && lstatSync(path);
}

/** Among files that git does not keep. The search is by breadth, as what is precious lies near the top. */
function searchLoose(top: string, start: string, ignored?: string): string[] {
  const found: string[] = [];
  const queue = [start];
  for (const below of queue) {
    const path = join(top, below);
    const stats = isReinstalled(below, ignored) ? undefined : lookAt(path);
    if (!stats || (stats.isDirectory() && statIfExists(join(path, 'pyvenv.cfg')))) continue;
    const output = isOutput(below, ignored);
    if (stats.isDirectory() && basename(below) !== '.git') {
      if (queue.length < MAX_ENTRIES)
        for (const name of readdirSync(path)) queue.push(below ? `${below}/${name}` : name);
      else if (!output) found.push(path);
    } else if (stats.isDirectory() ? !output : stats.isFile()) {
      const isProgram = below === ignored && (stats.mode & 0o111) !== 0 && !basename(below).includes('.');
      if (isPrecious(below.replace(/\.(?:bak|orig)$/, '')) || !(output || isProgram)) found.push(path);
    }
  }
  return found;
}
