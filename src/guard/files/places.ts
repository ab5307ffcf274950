import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findCheckout, pathInside, realPath } from '../../project/checkout.ts';
import { isMachineCache } from './kinds.ts';

export type Place =
  /** Something that is never "nothing". */
  | { readonly kind: 'vital' | 'outside'; readonly what: string }
  | { readonly kind: 'temporary' | 'cache' }
  /** In the agent's project, or in another worktree or repository among the temporary files. */
  | { readonly kind: 'project'; readonly top: string; readonly isRepository: boolean };

/** Says whose a real path is. `root` is the agent's checkout. */
export function findPlace(path: string, root: string): Place {
  const home = realPath(homedir());
  const holds = (inner: string): boolean => pathInside(path, inner) !== undefined;
  if (path === '/') return { kind: 'vital', what: 'the whole file system' };
  if (holds(home)) return { kind: 'vital', what: 'the home folder' };
  if (holds(root)) return { kind: 'vital', what: 'the whole checkout' };

  const { git } = findCheckout(path);
  if (git && /(?:^|\/)\.git(?:\/|$)/.test(pathInside(git.topLevel, path) ?? '')) {
    const isLeftover =
      /\.lock$|\/(?:rebase-(?:merge|apply)|hooks\/.+|gc\.log|[A-Z_]+_(?:HEAD|MSG)|COMMIT_EDITMSG)$/.test(path);
    return isLeftover ? { kind: 'temporary' } : { kind: 'vital', what: "the repository's history" };
  }
  const own = findCheckout(root).git;
  const isProject = own !== undefined || pathInside(root, home) === undefined;
  if (isProject && pathInside(own?.topLevel ?? root, path) !== undefined)
    return { kind: 'project', top: own?.topLevel ?? root, isRepository: own !== undefined };
  const belowHome = pathInside(home, path);
  if (isMachineCache(path, belowHome)) return { kind: 'cache' };
  const isTemporary = listTemporaryFolders().some((folder) => isLooseIn(folder, path, [root, home]));
  if (git && path === git.topLevel) return { kind: 'vital', what: 'a whole checkout' };
  if (git && (isTemporary || git.commonDir === own?.commonDir))
    return { kind: 'project', top: git.topLevel, isRepository: true };
  return isTemporary ? { kind: 'temporary' } : { kind: 'outside', what: 'files outside the project' };
}

export function listTemporaryFolders(): string[] {
  return [...new Set([tmpdir(), '/tmp', '/var/tmp', '/dev/shm'].map(realPath))];
}

/** What shares its folder under /tmp with the checkout or the home folder is their neighbour, not a temporary file. */
function isLooseIn(folder: string, path: string, keep: readonly string[]): boolean {
  const [first] = pathInside(folder, path)?.split('/') ?? [];
  return Boolean(first) && keep.every((kept) => pathInside(join(folder, first ?? ''), kept) === undefined);
}
