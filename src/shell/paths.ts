import { readFileSync, realpathSync, statSync, type Stats } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { MAX_FILE_BYTES } from './limits.ts';
import type { Report } from './report.ts';
import type { Value } from './value.ts';

/** The absolute path that a word names; nothing when the word or the folder it depends on is unknown. */
export function resolvePath(cwd: string | undefined, { text, known }: Value): string | undefined {
  if (!known || (cwd === undefined && !isAbsolute(text))) return undefined;
  const [, climb, rest = ''] = /^((?:.*\/)?\.\.)(?:\/(.*))?$/s.exec(text) ?? [];
  if (climb === undefined) return resolve(cwd ?? '/', text);
  // After a link, `..` is the parent of the link's target.
  const written = resolve(cwd ?? '/', climb);
  const actual = followLinks(isAbsolute(climb) ? climb : `${cwd}/${climb}`);
  return resolve(actual === undefined || actual === followLinks(written) ? written : actual, `./${rest}`);
}

/** A standard stream, a terminal or a device that holds nothing. */
export function isStream(path: string): boolean {
  return /^\/dev\/(?:null|zero|u?random|std(?:in|out|err)|tty|fd\/\d+)$/.test(path);
}

/** Whether it is a folder now, or the line makes it one. */
export function isFolder(report: Report, path: string): boolean {
  return report.folders.has(path) || inspectPath(path)?.isDirectory() === true;
}

/** Any text may be given as a path, so every failure means that there is no such file. */
export function inspectPath(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Nothing for a pipe or a device, on which a read could wait for ever. */
export function readSmallFile(path = ''): string | undefined {
  const stats = inspectPath(path);
  try {
    return stats?.isFile() && stats.size <= MAX_FILE_BYTES
      ? readFileSync(path, 'utf8').replace(/^\uFEFF/, '')
      : undefined;
  } catch {
    return undefined;
  }
}

export function followLinks(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}
