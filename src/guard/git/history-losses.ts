import { plural } from '../../text/format.ts';
import { shortenList, type Loss } from '../scene.ts';
import { hasUnknownWords, type RepositoryScene } from './call.ts';
import { askGit, lookUp } from './changes.ts';
import { CHANGED_EARLIER, findBranch, hasNewCommits, listDroppedRefs } from './earlier.ts';

/** The commits that only these references hold. `keptBy` is where they point afterwards, if anywhere. */
export async function loseCommits(
  scene: RepositoryScene,
  refs: readonly string[],
  keptBy?: string,
): Promise<Loss | undefined> {
  const { cwd, before, analysis } = scene;
  if (hasUnknownWords(scene.invocation) && keptBy === undefined)
    return { reason: 'Deletes references whose names are only known when it runs' };
  if (hasNewCommits(scene)) return CHANGED_EARLIER;
  const resolveAll = async (names: readonly string[]): Promise<string[]> => {
    const found: string[] = [];
    for (const name of names)
      found.push((await lookUp(cwd, 'rev-parse', '--verify', '--end-of-options', `${name}^{commit}`)) ?? '');
    return found.filter(Boolean);
  };
  const tips = await resolveAll(refs);
  if (tips.length === 0) return undefined;
  const keptEarlier = before.flatMap(({ name, operands, options }) => {
    if (!analysis.plain) return [];
    if (name === 'merge' && !options.some((option) => /^--(?:squash|no-commit)$/.test(option.name))) return operands;
    return (name === 'branch' || name === 'tag') &&
      options.length === 0 &&
      operands.length === 1 &&
      !listDroppedRefs(scene).some((ref) => ref.endsWith(`/${operands[0]}`))
      ? scene.branch
      : [];
  });
  const keepers = await resolveAll([...keptEarlier, ...(keptBy === undefined ? [] : [keptBy])]);
  const excluded = [...refs, ...listDroppedRefs(scene), 'refs/stash'].map((ref) => `--exclude=${ref}`);
  const output = await askGit(
    cwd,
    'log',
    '--no-show-signature',
    '--format=%h %s',
    ...tips,
    '--not',
    ...keepers,
    ...excluded,
    '--glob=refs/*',
    '--',
  );
  const commits = output.split('\n').filter(Boolean);
  if (commits.length === 0) return undefined;
  return {
    reason: `Drops ${plural(commits.length, 'commit')} that no other branch, tag or remote holds`,
    details: shortenList(commits),
  };
}

export async function loseByMovingHead(scene: RepositoryScene, target: string | undefined): Promise<Loss | undefined> {
  if (target === undefined || target === 'HEAD' || target === '@') return undefined;
  const branch = findBranch(scene);
  const isBranch = (await lookUp(scene.cwd, 'show-ref', '--verify', `refs/heads/${branch}`)) !== undefined;
  if (!isBranch && branch !== scene.branch) return branch === '-' ? CHANGED_EARLIER : undefined;
  return loseCommits(
    scene,
    [isBranch ? `refs/heads/${branch}` : 'HEAD'],
    target.replace(/^(?:HEAD|@)(?=[~^])/, branch),
  );
}

export async function loseStashes({
  cwd,
  call,
  before,
  analysis,
  invocation,
}: RepositoryScene): Promise<Loss | undefined> {
  const [action, which = '0'] = call.operands;
  const stashing = before.filter(
    ({ name, operands }) => name === 'stash' && !/^(?:list|show)$/.test(operands[0] ?? ''),
  );
  const [lastAction, lastWhich = '0'] = stashing.at(-1)?.operands ?? [];
  if (analysis.plain && action === 'drop' && lastAction === 'apply' && lastWhich === which) return undefined;
  const all = (await askGit(cwd, 'stash', 'list')).split('\n').filter(Boolean);
  const index = /^(?:stash@\{)?(\d+)\}?$/.exec(which)?.[1];
  const lost =
    action === 'drop' && index !== undefined && !hasUnknownWords(invocation)
      ? all.slice(Number(index), Number(index) + 1)
      : all;
  if (lost.length === 0) return stashing.length > 0 ? CHANGED_EARLIER : undefined;
  return { reason: `Discards ${lost.length === 1 ? '1 stash' : `${lost.length} stashes`}`, details: shortenList(lost) };
}
