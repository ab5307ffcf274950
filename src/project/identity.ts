import { relative } from 'node:path';
import { realPath, type Checkout } from './checkout.ts';

/** The key to state that all worktrees share: the repository, and the project's folder in it. */
export function identifyProject({ root, git }: Checkout): string {
  return git ? `${realPath(git.commonDir)}\0${relative(git.topLevel, root)}` : root;
}
