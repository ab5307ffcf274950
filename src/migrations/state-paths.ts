import { relative } from 'node:path';
import { realPath, type Checkout } from '../project/checkout.ts';
import { statePath } from '../state/paths.ts';
import { shortHash } from '../text/short-hash.ts';

/** Shared by a repository's worktrees, so that a new worktree does not make a migration an old one. */
export function migrationStatePath({ root, git }: Checkout, ...parts: readonly string[]): string {
  const key = git ? `${realPath(git.commonDir)}\0${relative(git.topLevel, root)}` : root;
  return statePath('migrations', shortHash(key), ...parts);
}

export function baselinePath(checkout: Checkout): string {
  return migrationStatePath(checkout, 'baseline.json');
}
