import { lstatSync, readdirSync } from 'node:fs';
import type { Folder } from './folder.ts';

/** Every file below a folder with its content, but for git's own and V8's code caches. */
export function readTree(folder: Folder): Record<string, string> {
  const paths = readdirSync(folder.root, { recursive: true, encoding: 'utf8' })
    .filter((path) => !/^\.git\/|\/cache\//.test(path) && lstatSync(folder.path(path)).isFile())
    .sort();
  return Object.fromEntries(paths.map((path) => [path, folder.read(path)]));
}
