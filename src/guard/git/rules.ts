import { resolve } from 'node:path';
import { isListed } from '../../shell/options.ts';
import { statIfExists } from '../../state/files.ts';
import type { Hit, Loss } from '../scene.ts';
import { hasUnknownWords, type GitCall, type RepositoryScene } from './call.ts';
import { loseByMovingHead, loseCommits, loseStashes } from './history-losses.ts';
import { loseAllChanges, loseByCheckout, loseByClean, loseChangesIn, loseStaged, loseWorktree } from './tree-losses.ts';

/** Its `reason` is used when the repository cannot be looked at. */
export type GitRule = Hit & {
  /** Subcommands, separated by spaces. */
  readonly commands: string;
  readonly applies: (call: GitCall) => boolean;
  /** What is lost in this repository. A rule without it always stops. */
  readonly loses?: (scene: RepositoryScene) => Promise<Loss | undefined>;
};

const FORCE = '-f --force';
const DISCARDS = { reason: 'Discards uncommitted work', safer: 'Keep it with `git stash` first.' };
const DROPS_COMMITS = {
  reason: 'Drops commits that nothing else may hold',
  safer: 'Keep them on another branch first.',
};

export const GIT_RULES: readonly GitRule[] = [
  {
    rule: 'git.reset',
    ...DISCARDS,
    commands: 'reset',
    applies: ({ has }) => has('--hard'),
    loses: (scene) => loseAllChanges(scene, scene.call.operands[0]),
  },
  { rule: 'git.reset-merge', ...DISCARDS, commands: 'reset', applies: ({ has }) => has('--merge'), loses: loseStaged },
  {
    rule: 'git.reset-commits',
    ...DROPS_COMMITS,
    commands: 'reset',
    applies: ({ has, operands }) => has('--hard --keep --merge') && operands.length > 0,
    loses: (scene) => loseByMovingHead(scene, scene.call.operands[0]),
  },
  { rule: 'git.checkout', ...DISCARDS, commands: 'checkout', applies: mayOverwriteFiles, loses: loseByCheckout },
  {
    rule: 'git.switch',
    ...DISCARDS,
    commands: 'switch',
    applies: ({ has }) => has(`${FORCE} --discard-changes`),
    loses: (scene) => loseAllChanges(scene, scene.call.operands[0]),
  },
  {
    rule: 'git.restore',
    ...DISCARDS,
    commands: 'restore',
    applies: ({ has }) => has('-W --worktree') || !has('-S --staged'),
    loses: (scene) =>
      loseChangesIn(
        scene,
        scene.call.operands,
        scene.call.value('-s --source') ?? (scene.call.has('-S --staged') ? 'HEAD' : undefined),
      ),
  },
  {
    rule: 'git.rm',
    ...DISCARDS,
    commands: 'rm',
    applies: ({ has }) => has(FORCE) && !has('--cached -n'),
    loses: (scene) => loseChangesIn(scene, scene.call.operands, 'HEAD'),
  },
  {
    rule: 'git.read-tree',
    ...DISCARDS,
    commands: 'read-tree',
    applies: ({ has }) => has('--reset') && has('-u'),
    loses: loseAllChanges,
  },
  {
    rule: 'git.checkout-index',
    ...DISCARDS,
    commands: 'checkout-index',
    applies: ({ has }) => has(FORCE) && !has('--prefix'),
    loses: (scene) => loseChangesIn(scene, scene.call.operands),
  },
  {
    rule: 'git.apply-reverse',
    ...DISCARDS,
    commands: 'apply',
    applies: ({ has }) => has('-R --reverse') && !has('--check --stat --cached'),
    // Undoing a patch that is kept in a file loses nothing. Undoing the live diff does.
    loses: async (scene) => {
      const diff = scene.before.at(-1);
      const isLive = diff?.name === 'diff' && scene.call.operands.every((word) => /^(?:-$|<\(|\/dev\/fd)/.test(word));
      return isLive ? loseChangesIn(scene, diff.afterDashes ?? []) : undefined;
    },
  },
  {
    rule: 'git.submodule',
    ...DISCARDS,
    commands: 'submodule',
    applies: ({ has, operands: [action] }) => has(FORCE) && (action === 'deinit' || action === 'update'),
    loses: (scene) => loseChangesIn(scene, scene.call.operands.slice(1)),
  },
  {
    rule: 'git.clean',
    reason: 'Deletes untracked files',
    safer: 'Name the files to delete, or keep them with `git stash -u`.',
    commands: 'clean',
    applies: ({ has }) => !has('-n'),
    loses: loseByClean,
  },
  {
    rule: 'git.worktree',
    reason: 'Deletes a worktree with its uncommitted work',
    safer: 'Commit there first.',
    commands: 'worktree',
    applies: ({ has, operands }) => operands[0] === 'remove' && has(FORCE),
    loses: loseWorktree,
  },
  {
    rule: 'git.stash',
    reason: 'Discards stashed work',
    commands: 'stash',
    applies: ({ operands }) => isListed(operands[0] ?? '', 'drop clear'),
    loses: loseStashes,
  },
  {
    rule: 'git.branch-delete',
    ...DROPS_COMMITS,
    commands: 'branch',
    applies: ({ has }) => (has('-D') || (has('-d --delete') && has(FORCE))) && !has('-r --remotes'),
    loses: (scene) =>
      loseCommits(
        scene,
        scene.call.operands.map((name) => `refs/heads/${name}`),
      ),
  },
  {
    rule: 'git.branch-overwrite',
    ...DROPS_COMMITS,
    commands: 'branch checkout switch',
    applies: (call) => findOverwritten(call) !== undefined,
    loses: loseOverwritten,
  },
  {
    rule: 'git.tag-delete',
    ...DROPS_COMMITS,
    commands: 'tag',
    applies: ({ has }) => has('-d --delete'),
    loses: (scene) =>
      loseCommits(
        scene,
        scene.call.operands.map((name) => `refs/tags/${name}`),
      ),
  },
  {
    rule: 'git.update-ref',
    ...DROPS_COMMITS,
    commands: 'update-ref',
    applies: ({ operands }) => operands.length > 0,
    loses: (scene) => {
      const [ref = '', target] = scene.call.operands;
      return loseCommits(
        scene,
        [ref === 'HEAD' ? `refs/heads/${scene.branch}` : ref],
        scene.call.has('-d') ? undefined : target,
      );
    },
  },
  {
    rule: 'git.reflog',
    reason: 'Erases the reflog, the last way back to lost commits',
    commands: 'reflog',
    applies: ({ operands, has }) => isListed(operands[0] ?? '', 'expire delete drop') && !has('-n'),
  },
  {
    rule: 'git.prune',
    reason: 'Erases unreachable commits for good',
    safer: 'Plain `git gc` keeps recent ones.',
    commands: 'gc prune',
    applies: ({ name, has, value }) => (name === 'prune' ? !has('-n') : isListed(value('--prune') ?? '', 'now all')),
  },
  {
    rule: 'git.rewrite',
    reason: 'Rewrites the whole history',
    commands: 'filter-branch filter-repo lfs',
    applies: ({ name, has, operands }) =>
      name === 'lfs'
        ? /^migrate (?:im|ex)port/.test(operands.join(' ')) && !has('--no-rewrite')
        : !has('--analyze --version'),
  },
];

/** Spares a plain change of branch the start of git. */
function mayOverwriteFiles({ has, operands, afterDashes, invocation }: GitCall): boolean {
  if (has(`${FORCE} -p --patch --pathspec-from-file`)) return true;
  if (has('-b -B --orphan --detach')) return false;
  if (afterDashes || operands.length > 1 || invocation.via?.includes('xargs')) return true;
  const [word = ''] = operands;
  if (hasUnknownWords(invocation)) return /--name-only|ls-files/.test(word);
  return (
    /[*?:]|^\.\/?$/.test(word) ||
    (word !== '' && invocation.cwd !== undefined && statIfExists(resolve(invocation.cwd, word)) !== undefined)
  );
}

function findOverwritten({ name, has, value, operands }: GitCall): { branch: string; start: string } | undefined {
  if (name !== 'branch') {
    const branch = value('-B -C --force-create');
    return branch === undefined ? undefined : { branch, start: operands[0] ?? 'HEAD' };
  }
  const [first, second] = operands;
  if (first === undefined || has('-d -D --delete') || !has(`${FORCE} -M -C`)) return undefined;
  if (!has('-M -C -m -c --move --copy')) return { branch: first, start: second ?? 'HEAD' };
  return second === undefined ? { branch: first, start: 'HEAD' } : { branch: second, start: first };
}

async function loseOverwritten(scene: RepositoryScene): Promise<Loss | undefined> {
  const found = findOverwritten(scene.call);
  const isNoMove = found?.branch === scene.branch && found.start === 'HEAD';
  return found && !isNoMove ? loseCommits(scene, [`refs/heads/${found.branch}`], found.start) : undefined;
}
