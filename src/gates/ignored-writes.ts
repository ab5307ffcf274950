import { splitEntries, tryGit } from '../git/run-git.ts';
import type { Project } from '../project/project.ts';
import { lstatIfExists } from '../state/files.ts';
import type { WriteTarget } from './facts.ts';

/**
 * Logs and build output are no part of a change. Git does not call a tracked file ignored.
 * This starts git, so a gate asks only when it is about to refuse.
 */
export async function dropIgnored({ root, git }: Project, writes: readonly WriteTarget[]): Promise<WriteTarget[]> {
  const candidates = writes.filter(({ relative }) => !relative.endsWith('.log'));
  if (!git || candidates.length === 0) return candidates;
  const asked = [...(root === git.topLevel ? [] : [root]), ...candidates.flatMap(listSpellings)];
  const input = `${asked.join('\0')}\0`;
  const ignored = new Set(splitEntries((await tryGit(root, ['check-ignore', '--stdin', '-z'], { input })) ?? ''));
  // A repository further up, such as one of dotfiles, may ignore the whole project.
  if (ignored.has(root)) return candidates;
  return candidates.filter((target) => !listSpellings(target).some((spelling) => ignored.has(spelling)));
}

/** Before a first build, `rm -rf dist` names a path that git cannot know to be the folder `dist/`. */
function listSpellings({ path, relative, isDeleted }: WriteTarget): string[] {
  return isDeleted && !lstatIfExists(path) ? [`./${relative}`, `./${relative}/`] : [`./${relative}`];
}
