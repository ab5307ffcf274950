import { join, resolve } from 'node:path';
import { statIfExists } from '../../state/files.ts';
import { judgePaths } from '../files/paths.ts';
import type { Loss } from '../scene.ts';
import { hasUnknownWords, type RepositoryScene } from './call.ts';
import { askGit, describeDiscard, listChanges, lookUp } from './changes.ts';
import { CHANGED_EARLIER, findSaved, isTreeChanged } from './earlier.ts';

type Discard = {
  /** The states of `git status` that are lost. */
  readonly states: RegExp;
  readonly paths?: readonly string[];
  /** The commit that the files are taken from; without one, the index. */
  readonly source?: string;
};

/** A deleted file that comes back loses nothing. */
const ANY_CHANGE = /[MATU]/;
const UNSTAGED = /^[^U][MT]$/;

export function loseAllChanges(scene: RepositoryScene, source = 'HEAD'): Promise<Loss | undefined> {
  return judgeDiscard(scene, { states: ANY_CHANGE, source });
}

export function loseStaged(scene: RepositoryScene): Promise<Loss | undefined> {
  const isMerging = ['MERGE_HEAD', 'CHERRY_PICK_HEAD'].some((name) => statIfExists(join(scene.topLevel, '.git', name)));
  return isMerging ? Promise.resolve(undefined) : judgeDiscard(scene, { states: /^[MAT] $/, source: 'HEAD' });
}

export function loseChangesIn(
  scene: RepositoryScene,
  paths: readonly string[],
  source?: string,
): Promise<Loss | undefined> {
  const isUnknown = hasUnknownWords(scene.invocation) || scene.call.has('--pathspec-from-file');
  return judgeDiscard(scene, { states: source ? ANY_CHANGE : UNSTAGED, paths: isUnknown ? [] : paths, source });
}

/** Without `--`, git takes a first word that names a commit as the source, and the rest as paths. */
export async function loseByCheckout(scene: RepositoryScene): Promise<Loss | undefined> {
  const { operands, afterDashes, has } = scene.call;
  const [first, ...rest] = operands;
  if (afterDashes && (afterDashes.length > 0 || hasUnknownWords(scene.invocation)))
    return loseChangesIn(scene, afterDashes, operands.length > afterDashes.length ? first : undefined);
  const isCommit =
    first !== undefined &&
    (await lookUp(scene.cwd, 'rev-parse', '--verify', '--end-of-options', `${first}^{commit}`)) !== undefined;
  if (
    has('-f --force') &&
    rest.length === 0 &&
    (isCommit || first === undefined || !statIfExists(resolve(scene.cwd, first)))
  )
    return loseAllChanges(scene, isCommit ? first : 'HEAD');
  if (isCommit && rest.length === 0 && !has('-p --patch --pathspec-from-file')) return undefined;
  return isCommit ? loseChangesIn(scene, rest, first) : loseChangesIn(scene, operands);
}

/** Git's own dry run says what would go. */
export async function loseByClean(scene: RepositoryScene): Promise<Loss | undefined> {
  const { call, cwd, invocation } = scene;
  const needsForce = !/requireForce/i.test(String(invocation.globalArgs)) && !call.has('-f --force -i --interactive');
  if (needsForce && (await lookUp(cwd, 'config', '--bool', 'clean.requireForce')) !== 'false') return undefined;
  if (findSaved(scene) === 'all' && !call.has('-x -X')) return undefined;
  if (isTreeChanged(scene) || scene.before.some(({ name, has }) => name === 'reset' && !has('--hard'))) {
    const staged = await listChanges(cwd, '--untracked-files=no');
    if (isTreeChanged(scene) || staged.some(({ state }) => state.startsWith('A'))) return CHANGED_EARLIER;
  }
  const flags = call.options.flatMap(({ name }) =>
    /^-[dxXf]$/.test(name) ? name : name.startsWith('--f') ? '-f' : [],
  );
  const scope = hasUnknownWords(invocation)
    ? ['-d']
    : [...call.values('-e --exclude').map((glob) => `--exclude=${glob}`), '--', ...call.operands];
  const output = await askGit(cwd, '-c', 'core.quotePath=false', 'clean', '--dry-run', ...flags, ...scope);
  const names = [...output.matchAll(/^Would remove (.*)$/gm)].map(([, name = '']) =>
    name.startsWith('"') ? String(JSON.parse(name)) : name,
  );
  return judgePaths(
    scene,
    names.map((name) => resolve(cwd, name)),
  );
}

export async function loseWorktree(scene: RepositoryScene): Promise<Loss | undefined> {
  const folder = resolve(scene.cwd, scene.call.operands[1] ?? '.');
  if (hasUnknownWords(scene.invocation) || !statIfExists(join(folder, '.git')))
    return { reason: 'Deletes a worktree that could not be checked' };
  return judgePaths(scene, [folder], { keepsRepository: true });
}

async function judgeDiscard(scene: RepositoryScene, { states, paths, source }: Discard): Promise<Loss | undefined> {
  const { cwd, topLevel, before, isRecoverable } = scene;
  if (findSaved(scene)) return undefined;
  // Once a file is added, a reset deletes it. Once it is unstaged, a checkout overwrites it.
  const isAdded = source !== undefined && before.some(({ name }) => name === 'add');
  const isUnstaged = before.some(({ name }) => name === 'reset' || name === 'restore');
  const changes = await listChanges(cwd, '--untracked-files=all', '--', ...(paths ?? []));
  const untracked = changes.filter(({ state }) => state === '??').map(({ path }) => path);
  const inSource =
    source && untracked.length > 0 && source !== 'HEAD'
      ? await lookUp(topLevel, 'ls-tree', '-r', '-z', '--name-only', '--end-of-options', source)
      : undefined;
  const overwritten = new Set(inSource?.split('\0'));
  const lost = [
    ...changes
      .filter(({ state }) => states.test(state) || (isUnstaged && ANY_CHANGE.test(state)))
      .map(({ path }) => path),
    ...untracked.filter((path) => isAdded || overwritten.has(path)),
  ];
  const loss = await describeDiscard(topLevel, lost, source ? ['HEAD'] : [], isRecoverable);
  return loss ?? (isTreeChanged(scene) ? CHANGED_EARLIER : undefined);
}
