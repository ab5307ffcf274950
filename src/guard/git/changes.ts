import { join } from 'node:path';
import { plural } from '../../text/format.ts';
import { shortenList, type IsRecoverable, type Loss } from '../scene.ts';

/** One row of `git status`: its two letters, and a path from the top of the checkout. A folder ends in a slash. */
export type Change = { readonly state: string; readonly path: string };

export type ReadChanges = (topLevel: string) => Promise<readonly Change[]>;

/** Starts git, which is not loaded until a rule needs it. */
export async function askGit(cwd: string, ...args: readonly string[]): Promise<string> {
  return (await import('../../git/run-git.ts')).runGit(cwd, args);
}

/** For a name or setting that may not exist. */
export async function lookUp(cwd: string, ...args: readonly string[]): Promise<string | undefined> {
  return (await import('../../git/run-git.ts')).tryGit(cwd, args);
}

/** Reads each checkout once, with what it ignores, however many paths of a line lie in it. */
export function cacheChanges(): ReadChanges {
  const known = new Map<string, Promise<Change[]>>();
  return (topLevel) => {
    const changes = known.get(topLevel) ?? listChanges(topLevel, '--untracked-files=all', '--ignored=matching');
    known.set(topLevel, changes);
    return changes;
  };
}

export async function listChanges(cwd: string, ...args: readonly string[]): Promise<Change[]> {
  const output = await askGit(cwd, 'status', '--porcelain', '-z', '--no-renames', ...args);
  return output
    .split('\0')
    .filter(Boolean)
    .map((row) => ({ state: row.slice(0, 2), path: row.slice(3) }));
}

export async function keepUnrecoverable<Item>(
  items: readonly Item[],
  pathOf: (item: Item) => string,
  isRecoverable: IsRecoverable,
): Promise<Item[]> {
  const kept: Item[] = [];
  for (const item of items) if (!(await isRecoverable(pathOf(item)))) kept.push(item);
  return kept;
}

/** `against` is what the files go back to: `HEAD`, or nothing for the index. */
export async function describeDiscard(
  topLevel: string,
  paths: readonly string[],
  against: readonly string[],
  isRecoverable: IsRecoverable,
): Promise<Loss | undefined> {
  const lost = new Set(await keepUnrecoverable(paths, (path) => join(topLevel, path), isRecoverable));
  if (lost.size === 0) return undefined;
  const output = await lookUp(
    topLevel,
    'diff',
    '--numstat',
    '-z',
    '--no-renames',
    '--no-ext-diff',
    '--no-textconv',
    ...against,
    '--',
  );
  const rows = (output ?? '')
    .split('\0')
    .map((row) => row.split('\t'))
    .filter((row) => lost.has(row.slice(2).join('\t')));
  const [added, removed] = [0, 1].map((column) => rows.reduce((sum, row) => sum + (Number(row[column]) || 0), 0));
  const size = added || removed ? ` (+${added} −${removed})` : '';
  return {
    reason: `Discards uncommitted work in ${plural(lost.size, 'file')}${size}`,
    details: shortenList([...lost]),
  };
}
