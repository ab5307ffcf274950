import type { Checkout } from '../project/checkout.ts';
import { identifyProject } from '../project/identity.ts';
import { statePath } from '../state/paths.ts';
import { shortHash } from '../text/short-hash.ts';

/** Shared by a repository's worktrees, so that a new worktree does not make a migration an old one. */
export function migrationStatePath(checkout: Checkout, ...parts: readonly string[]): string {
  return statePath('migrations', shortHash(identifyProject(checkout)), ...parts);
}

export function baselinePath(checkout: Checkout): string {
  return migrationStatePath(checkout, 'baseline.json');
}
