import { resolve } from 'node:path';
import { splitEntries, tryGit } from '../git/run-git.ts';
import { pathInside, realPath } from '../project/checkout.ts';
import { compilePattern } from '../shell/words/patterns.ts';

/** One change to the index: which files it takes from the disk, or takes out. No pathspec means the whole tree. */
export type Staging = {
  readonly kind: 'tracked' | 'unignored' | 'forced' | 'remove';
  readonly cwd: string;
  readonly pathspecs: readonly string[];
};

/** The files that it names now, from the top of the repository. */
export async function listStaged({
  kind,
  cwd,
  pathspecs,
}: Staging): Promise<Record<'tracked' | 'untracked', string[]>> {
  // Where git rejects the pathspecs here, it will also reject them in the agent's command.
  const list = async (...options: readonly string[]): Promise<string[]> => {
    const paths = pathspecs.length > 0 ? pathspecs : [':/'];
    return splitEntries((await tryGit(cwd, ['ls-files', '-z', '--full-name', ...options, '--', ...paths])) ?? '');
  };
  const [tracked, untracked] = await Promise.all([
    list('--cached'),
    kind === 'tracked' ? [] : list('--others', ...(kind === 'forced' ? [] : ['--exclude-standard'])),
  ]);
  return { tracked, untracked };
}

/** The name under which a file that may not exist yet would be staged; nothing if it would not be. */
export async function willStage(top: string, stagings: readonly Staging[], path: string): Promise<string | undefined> {
  const name = pathInside(top, realPath(path));
  if (!name) return undefined;
  const kinds = stagings.filter((staging) => covers(staging, realPath(path))).map(({ kind }) => kind);
  const succeeds = async (...args: readonly string[]): Promise<boolean> =>
    (await tryGit(top, [...args, '--', name])) !== undefined;
  const isStaged =
    kinds.includes('forced') ||
    (kinds.includes('unignored') && !(await succeeds('check-ignore', '--quiet'))) ||
    (kinds.includes('tracked') && (await succeeds('ls-files', '--error-unmatch')));
  return isStaged ? name : undefined;
}

function covers({ cwd, pathspecs }: Staging, path: string): boolean {
  const fits = (pathspec: string): boolean => {
    const named = realPath(resolve(cwd, pathspec));
    return pathspec.startsWith(':') || pathInside(named, path) !== undefined || compilePattern(named)(path);
  };
  return pathspecs.length === 0 || pathspecs.some(fits);
}
