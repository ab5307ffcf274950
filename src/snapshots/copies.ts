import { accessSync, constants, lstatSync, readFileSync, readlinkSync, writeFileSync, type Stats } from 'node:fs';
import { errorCode, withFolder } from '../state/files.ts';
import { uniqueId } from '../text/short-hash.ts';
import { MAX_KEPT_BYTES, toGitMode } from './snapshot.ts';
import { storePath, type Store } from './store.ts';
import { joinPath } from '../state/join-path.ts';

/** One file as it was, kept without starting git. With only a `path`, there was no such file. */
export type FileCopy = {
  /** From the top of the repository. */
  readonly path: string;
  readonly mode?: string;
  readonly permissions?: number;
  /** The name of the copy. A file that is too large or unreadable has none. */
  readonly copy?: string;
};

export function copyFile(store: Store, path: string): FileCopy {
  const source = joinPath(store.top, path);
  const stats = lstatIfExists(source);
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return { path };
  const found = { path, mode: toGitMode(stats), permissions: stats.isFile() ? stats.mode & 0o7777 : undefined };
  if (stats.size > MAX_KEPT_BYTES || !isReadable(source, stats)) return found;
  const copy = uniqueId();
  const content = stats.isFile() ? readFileSync(source) : readlinkSync(source, 'buffer');
  const target = storePath(store, 'copies', copy);
  withFolder(target, () => writeFileSync(target, content, { mode: 0o600 }));
  return { ...found, copy };
}

export function lstatIfExists(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function isReadable(path: string | Buffer, stats: Stats): boolean {
  if (stats.isSymbolicLink() || (stats.uid === process.getuid?.() && stats.mode & 0o400)) return true;
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
