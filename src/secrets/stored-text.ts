import { basename } from 'node:path';
import { splitEntries, tryGit } from '../git/run-git.ts';

const MAX_MOVE_SOURCES = 20;

/** A file as a commit or tree holds it. One that it lacks may have been moved, so the change's deleted files stand in. */
export async function readStoredText(
  root: string,
  base: string,
  path: string,
  deleted: readonly string[],
): Promise<string> {
  const read = (name: string): Promise<string | undefined> => tryGit(root, ['cat-file', 'blob', `${base}:./${name}`]);
  const own = await read(path);
  if (own !== undefined) return own.replace(/^\uFEFF/, '');
  const namesakes = deleted.filter((name) => basename(name) === basename(path));
  const sources = (namesakes.length > 0 ? namesakes : deleted).slice(0, MAX_MOVE_SOURCES);
  return (await Promise.all(sources.map(read))).join('\n');
}

/** The files of `base` that the working tree lacks. */
export async function listDeleted(root: string, base: string): Promise<string[]> {
  const args = ['diff', '-z', '--name-only', '--relative', '--no-renames', '--diff-filter=D', base, '--'];
  return splitEntries((await tryGit(root, args)) ?? '');
}
