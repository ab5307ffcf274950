import type { Hit } from '../scene.ts';
import { locateRepository, type GitScene, type RepositoryScene } from './call.ts';
import { lookUp } from './changes.ts';
import { findBranch } from './earlier.ts';

export const PUSH_RULES = {
  force: {
    rule: 'git.push-force',
    reason: 'Overwrites history on the remote',
    safer: 'Push new commits, or use --force-with-lease on a branch of your own.',
  },
  delete: { rule: 'git.push-delete', reason: 'Deletes branches or tags on the remote' },
  toDefault: {
    rule: 'git.push-default',
    reason: 'Pushes to the default branch',
    safer: 'A branch of your own needs no approval.',
    plainAsk: true,
  },
} as const satisfies Record<string, Hit>;

/** What the remote holds cannot be seen from here, so a forced or deleting push never counts as losing nothing. */
export async function judgePush(scene: GitScene): Promise<Hit[]> {
  const { has, operands } = scene.call;
  if (has('-n --dry-run')) return [];
  const [remote = 'origin', ...refspecs] = operands;
  if (has('-f --force --mirror') || operands.some((word) => word.startsWith('+'))) return [PUSH_RULES.force];
  if (has('-d --delete --prune') || refspecs.some((word) => /^:./.test(word)))
    return [{ ...PUSH_RULES.delete, details: refspecs }];
  if (refspecs.length === 0 && has('--tags')) return [];

  const repository = locateRepository(scene);
  const head =
    repository && (await lookUp(repository.cwd, 'symbolic-ref', '--short', '--', `refs/remotes/${remote}/HEAD`));
  const defaults = ['main', 'master', head?.slice(remote.length + 1)];
  const current = repository ? findBranch(repository) : 'main';
  const named = refspecs.map((word) => word.replace(/^.*:/, '').replace(/^(?:refs\/)?heads\//, ''));
  const targets =
    named.length > 0
      ? named.map((name) => (/^(?:HEAD$|@$|[$`])/.test(name) ? current : name))
      : [await findPushTarget(repository, current)];
  const reached = targets.filter((name) => defaults.includes(name) || /^\*?$/.test(name));
  if (reached.length === 0 && !has('--all --branches')) return [];
  return [{ ...(has('--force-with-lease') ? PUSH_RULES.force : PUSH_RULES.toDefault), details: reached }];
}

/** With `push.default=upstream`, a branch pushes to the one that it tracks. */
async function findPushTarget(repository: RepositoryScene | undefined, branch: string): Promise<string> {
  const target =
    repository &&
    (await lookUp(repository.cwd, 'rev-parse', '--abbrev-ref', '--verify', '--end-of-options', `${branch}@{push}`));
  return target ? target.slice(target.indexOf('/') + 1) : branch;
}
