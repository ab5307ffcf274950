import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findCheckout, pathInside, realPath } from '../../project/checkout.ts';
import { statIfExists } from '../../state/files.ts';
import { isDisposableByName, isMachineCache, isPrecious, isReinstalled } from './kinds.ts';

export type Place =
  /** Something that is never "nothing". */
  | { readonly kind: 'vital' | 'outside'; readonly what: string }
  | { readonly kind: 'temporary' | 'cache' }
  /** Judged file by file, in the checkout or plain folder `top`. */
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
  const top = own?.topLevel ?? root;
  const inProject = own !== undefined || pathInside(root, home) === undefined ? pathInside(top, path) : undefined;
  const belowHome = pathInside(home, path);
  if (inProject === undefined && isMachineCache(path, belowHome)) return { kind: 'cache' };
  const isTemporary = listTemporaryFolders().some((folder) => isLooseIn(folder, path, [root, home]));

  // A submodule, another worktree or another repository answers for its own files.
  if (git && git.topLevel !== top && !isReinstalled(inProject ?? '')) {
    if (path === git.topLevel) return { kind: 'vital', what: 'a whole checkout' };
    const isNear = inProject !== undefined || isTemporary || git.commonDir === own?.commonDir;
    if (isNear || isDisposableByName(pathInside(git.topLevel, path) ?? ''))
      return { kind: 'project', top: git.topLevel, isRepository: true };
  }
  if (inProject !== undefined) return { kind: 'project', top, isRepository: own !== undefined };
  return isTemporary ? { kind: 'temporary' } : { kind: 'outside', what: 'files outside the project' };
}

/** Deleting or rewriting one named file is ordinary work, unless it is of this kind. */
export function isIrreplaceable(path: string, root: string): boolean {
  if (isPrecious(path)) return true;
  const { kind } = findPlace(path, root);
  if (kind !== 'outside') return kind === 'vital';
  if (findCheckout(path).git || /\/(?:local|\.local)\/bin\/[^/]+$|\.(?:log|pid|lock|sock)$/.test(path)) return false;
  return statIfExists(path) !== undefined || /^\/(?:etc|boot|var\/lib)\/|\/\.ssh\//.test(path);
}

export function listTemporaryFolders(): string[] {
  return [...new Set([tmpdir(), '/tmp', '/var/tmp', '/dev/shm'].map(realPath))];
}

/** What shares its folder under /tmp with the checkout or the home folder is their neighbour, not a temporary file. */
function isLooseIn(folder: string, path: string, keep: readonly string[]): boolean {
  const [first] = pathInside(folder, path)?.split('/') ?? [];
  return Boolean(first) && keep.every((kept) => pathInside(join(folder, first ?? ''), kept) === undefined);
}
