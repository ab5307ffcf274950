import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname } from 'node:path';

/** A stored file that this release must not guess at or overwrite. A gate that meets one refuses the call. */
export class UnreadableRecordError extends Error {}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Nothing when the path, or a folder on the way to it, does not exist. */
export function statIfExists(path: string): Stats | undefined {
  return tryStat(statSync, path);
}

/** Of a link itself, not of what it leads to. */
export function lstatIfExists(path: string): Stats | undefined {
  return tryStat(lstatSync, path);
}

function tryStat(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR' || errorCode(error) === 'ENAMETOOLONG') return undefined;
    throw error;
  }
}

/** Reads UTF-8 text without its byte order mark; nothing when the file does not exist. */
export function readText(path: string): string | undefined {
  return statIfExists(path) && readIfExists(path, () => readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
}

/** A folder in a file's place, or a file closed to this user, is bad input and no fault of paqad's. */
export function readIfExists<Result>(path: string, read: () => Result): Result | undefined {
  try {
    return ignoreMissing(read);
  } catch (error) {
    const code = errorCode(error);
    if (code !== 'EISDIR' && code !== 'EACCES') throw error;
    const cause = code === 'EISDIR' ? 'it is a folder' : 'permission denied';
    const message = `${path} cannot be read: ${cause} (${code}). Ask the user to repair it.`;
    throw Object.assign(new UnreadableRecordError(message), { code });
  }
}

export function listFolder(path: string): string[] {
  return (statIfExists(path) && ignoreMissing(() => readdirSync(path))) ?? [];
}

/** For files that another process may remove at any moment. */
export function ignoreMissing<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Runs a write, and creates its folder (private to the user) only if that turns out to be missing. */
export function withFolder<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  }
}

/** Replaces one of paqad's own files, so that no reader sees half of it. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    withFolder(draft, () => writeFileSync(draft, content, { mode: 0o600 }));
    renameSync(draft, path);
  } catch (error) {
    // On a full disk every attempt would leave another piece.
    if (statIfExists(draft)) rmSync(draft, { force: true });
    throw error;
  }
}

/** A missing file is no error. Lighter than `rmSync`, which first loads its code for folders. */
export function removeFile(path: string): void {
  if (lstatIfExists(path)) ignoreMissing(() => unlinkSync(path));
}

/** Nothing on any error: one path that cannot be looked at must not take the gates off the rest of a call. */
export function unlessUnreadable<Result>(look: () => Result): Result | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
