import { lstatSync, readdirSync, type Dirent } from 'node:fs';
import { MAX_GLOB_MATCHES } from '../limits.ts';
import type { Report } from '../report.ts';
import { knownValue, type Value } from '../value.ts';
import { compilePattern, hasWildcard, unescapePattern } from './patterns.ts';

/** The paths that a pattern matches, or the pattern itself if none does. Too many make it an unknown value. */
export function expandGlob(pattern: string, cwd: string | undefined, report: Report): Value[] {
  const text = unescapePattern(pattern);
  const segments = pattern.split('/');
  const firstWild = segments.findIndex(hasWildcard);
  if (firstWild < 0) return [knownValue(text)];
  const lead = unescapePattern(
    segments
      .slice(0, firstWild)
      .map((segment) => `${segment}/`)
      .join(''),
  );
  const unknown = [{ text, known: false, lead: lead || './', isOperand: lead !== '' && !lead.startsWith('-') }];
  if ((cwd === undefined && !text.startsWith('/')) || pattern.length > 4096) return unknown;

  const base = text.startsWith('/') ? '' : `${cwd}/`;
  const list = (folder: string): Dirent[] => {
    const entries = report.left.folderEntries-- > 0 ? readFolder(base + folder) : [];
    report.left.folderEntries -= entries.length;
    return entries;
  };
  let found = [lead];
  for (const [index, segment] of [...segments.entries()].slice(firstWild)) {
    const slash = index < segments.length - 1 ? '/' : '';
    if (segment === '**' && slash) found = listFoldersBelow(found, list);
    else if (!hasWildcard(segment)) found = found.map((folder) => folder + unescapePattern(segment) + slash);
    else {
      const matches = compilePattern(segment);
      const isShown = (name: string): boolean => !name.startsWith('.') || /^\\?\./.test(segment);
      found = found.flatMap((folder) =>
        list(folder).flatMap(({ name }) => (isShown(name) && matches(name) ? [folder + name + slash] : [])),
      );
    }
  }
  if (report.left.folderEntries < 0) return unknown;
  const paths = hasWildcard(segments.at(-1) ?? '') ? found : found.filter((path) => exists(base + path));
  if (paths.length > MAX_GLOB_MATCHES) return unknown;
  return (paths.length > 0 ? paths.sort() : [text]).map(knownValue);
}

/** `**` is read as zsh reads it, at any depth, which covers what bash would match. */
function listFoldersBelow(starts: readonly string[], list: (folder: string) => Dirent[]): string[] {
  const folders = [...starts];
  for (const folder of folders) {
    for (const entry of list(folder))
      if (entry.isDirectory() && entry.name[0] !== '.') folders.push(`${folder}${entry.name}/`);
  }
  return folders;
}

// Like the shell, these pass over whatever cannot be read.
function readFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch {
    return [];
  }
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}
