import { pathInside, realPath } from '../../project/checkout.ts';
import { isListed } from '../../shell/options.ts';
import { statIfExists } from '../../state/files.ts';
import { isOutput } from '../files/kinds.ts';
import type { Loss } from '../scene.ts';
import type { GitCall, RepositoryScene } from './call.ts';

// The repository is looked at before any of the line has run. This is what its earlier commands change.

export const CHANGED_EARLIER: Loss = {
  reason: 'May lose work: an earlier part of the same line changes what is there',
};

/** Whether a git command can leave uncommitted work where there was none. */
export function makesChanges({ name, operands, has }: GitCall): boolean {
  if (name === 'stash') return isListed(operands[0] ?? '', 'pop apply branch');
  if (name === 'reset')
    return (
      !has('--hard') &&
      operands.some((word) => /[~^]|\/|^[\da-f]{7,40}$|^(?:main|master)$/.test(word) && !/\.\w+$/.test(word))
    );
  if (isListed(name, 'merge cherry-pick revert')) return has('--squash --no-commit -n');
  return isListed(name, 'apply mv update-index update-ref read-tree') || (name === 'rm' && has('--cached'));
}

export function isTreeChanged({ before, analysis, earlier, invocation, topLevel }: RepositoryScene): boolean {
  const writesSource = analysis.effects.some((effect) => {
    const by = effect.invocation === undefined ? undefined : analysis.invocations[effect.invocation];
    const isEarlier = by ? earlier.includes(by) && by.program !== 'git' : effect.range.end <= invocation.range.start;
    const below = effect.kind === 'write' && isEarlier ? pathInside(topLevel, realPath(effect.path)) : undefined;
    return below !== undefined && !isOutput(below);
  });
  return writesSource || before.some(makesChanges);
}

/** What the line has put in a stash or a commit by now. Only `&&` promises that it worked. */
export function findSaved({ before, analysis, cwd, topLevel }: RepositoryScene): 'all' | 'tracked' | undefined {
  const own = before.filter(({ invocation }) => invocation.cwd === cwd);
  const index = own.findLastIndex(({ name }) => name === 'stash' || name === 'commit');
  const saver = own[index];
  if (!analysis.plain || !saver || own.slice(index + 1).some((call) => makesChanges(call) || call.name === 'add'))
    return undefined;
  if (saver.has('-p --patch -k --keep-index --staged --dry-run')) return undefined;
  if (saver.name === 'stash') {
    const isWhole = saver.operands[0] === 'save' || saver.operands.every((word) => word === 'push');
    return isWhole ? (saver.has('-u --include-untracked -a --all') ? 'all' : 'tracked') : undefined;
  }
  const addsAll = ({ name, has, operands }: GitCall): boolean =>
    name === 'add' && (operands.length === 0 ? has('-A --all') : operands[0] === '.' && realPath(cwd) === topLevel);
  if (saver.operands.length > 0) return undefined;
  return own.slice(0, index).some(addsAll) ? 'all' : saver.has('-a --all') ? 'tracked' : undefined;
}

export function hasNewCommits({ before }: RepositoryScene): boolean {
  return before.some(
    ({ name, has }) =>
      isListed(name, 'commit cherry-pick am revert rebase update-ref') || (name === 'branch' && has('-m -M --move')),
  );
}

/** The branch that is checked out by now. */
export function findBranch({ before, branch, cwd }: RepositoryScene): string {
  const switches = before.flatMap(({ name, value, operands, afterDashes, has }) => {
    if (name === 'branch' && has('-m -M --move') && operands.length === 1) return operands;
    if (name !== 'checkout' && name !== 'switch') return [];
    const isSwitch =
      operands.length === 1 && !afterDashes && (name === 'switch' || !statIfExists(`${cwd}/${operands[0]}`));
    return value('-b -B -c -C --create --orphan') ?? (isSwitch ? operands : []);
  });
  return switches.at(-1) ?? branch;
}

/** References that keep no commit any more. */
export function listDroppedRefs({ before }: RepositoryScene): string[] {
  return before.flatMap(({ name, has, operands }) => {
    if (name === 'tag' && has('-d --delete')) return operands.map((tag) => `refs/tags/${tag}`);
    return name === 'branch' && has('-d -D --delete -f --force')
      ? operands.map((branch) => `refs/heads/${branch}`)
      : [];
  });
}
