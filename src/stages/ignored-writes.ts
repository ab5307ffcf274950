import type { WriteTarget } from '../gates/facts.ts';
import { splitEntries, tryGit } from '../git/run-git.ts';
import type { Project } from '../project/project.ts';

/** Logs and build output are no part of a change. Git does not call a tracked file ignored. */
export async function dropIgnored({ root, git }: Project, writes: readonly WriteTarget[]): Promise<WriteTarget[]> {
  const input = writes.map(({ relative }) => `./${relative}\0`).join('');
  const ignored = new Set(
    splitEntries((git && (await tryGit(root, ['check-ignore', '--stdin', '-z'], { input }))) ?? ''),
  );
  return writes.filter(({ relative }) => !ignored.has(`./${relative}`));
}
