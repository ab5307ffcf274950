import { readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { lstatIfExists, readText, statIfExists } from '../state/files.ts';
import { isNormal, joinPath } from '../state/join-path.ts';

export const ONBOARDING_MARKER = '.paqad/framework-path.txt';
const MAX_LINKS = 40;

/** A working tree, or a plain folder where there is no repository. */
export type Checkout = {
  readonly root: string;
  /** The repository's name, and for a linked worktree its own after a slash: `shop/fix-7`. */
  readonly name: string;
  readonly onboarded: boolean;
  readonly git?: GitFolders & { readonly branch: string };
};

type GitFolders = {
  readonly topLevel: string;
  readonly gitDir: string;
  /** Shared by all worktrees of the repository. */
  readonly commonDir: string;
};

/** Finds the checkout that holds a folder. It reads git's files directly: starting git would double a hook's time. */
export function findCheckout(folder: string): Checkout {
  const start = realPath(folder);
  const nearestGit = findGitFolders(start);
  const markedRoot = findUp(start, ONBOARDING_MARKER);
  const isMarkedInside = nearestGit && markedRoot !== undefined && markedRoot.length >= nearestGit.topLevel.length;
  const onboardedRoot = !isMarkedInside && findOnboardedMain(nearestGit) ? nearestGit?.topLevel : markedRoot;
  const git = isMarkedInside || onboardedRoot === undefined ? nearestGit : findGitFolders(onboardedRoot);
  const root = onboardedRoot ?? git?.topLevel ?? start;
  return {
    root,
    name: nameCheckout(root, git),
    onboarded: onboardedRoot !== undefined,
    git: git && { ...git, branch: readBranch(git.gitDir) },
  };
}

/** Like `findCheckout`, except that a repository inside an onboarded folder stands for itself. */
export function findOwnCheckout(folder: string): Checkout {
  const checkout = findCheckout(folder);
  const git = findGitFolders(realPath(folder));
  if (!git || git.topLevel.length <= checkout.root.length) return checkout;
  const root = git.topLevel;
  return { root, name: nameCheckout(root, git), onboarded: false, git: { ...git, branch: readBranch(git.gitDir) } };
}

/** Where a checkout's profile is: in itself, or for a worktree whose branch lacks the onboarding, in the main checkout. */
export function findSetupRoot(root: string): string {
  if (statIfExists(joinPath(root, ONBOARDING_MARKER))) return root;
  const git = findGitFolders(root);
  return (git?.topLevel === root && findOnboardedMain(git)) || root;
}

/** Any folder can claim a repository in a `.git` file. A worktree is one that the repository names in return. */
export function isLinkedWorktree({ topLevel, gitDir, commonDir }: GitFolders): boolean {
  if (dirname(gitDir) !== joinPath(commonDir, 'worktrees')) return false;
  return realPath(resolve(gitDir, readText(joinPath(gitDir, 'gitdir'))?.trim() ?? '')) === joinPath(topLevel, '.git');
}

/** Where a write to the path would land, so that two spellings of one file compare equal. It need not exist. */
export function realPath(path: string): string {
  return followLinks(path, MAX_LINKS);
}

/** A delete follows the links on the way to a path, but not the last one. */
export function resolveParent(path: string): string {
  return joinPath(realPath(dirname(path)), basename(path));
}

/** The path below `root`, with forward slashes; nothing when it lies outside. */
export function pathInside(root: string, path: string): string | undefined {
  if (path.startsWith(`${root}/`) && isNormal(path)) return path.slice(root.length + 1);
  const below = relative(root, path);
  return below === '..' || below.startsWith(`..${sep}`) || isAbsolute(below) ? undefined : below.replaceAll(sep, '/');
}

/** The path as a person wants to read it: short inside the checkout, whole outside. */
export function displayPath(root: string, path: string): string {
  return pathInside(root, realPath(path)) || path;
}

function followLinks(path: string, linksLeft: number): string {
  const entry = lstatIfExists(path);
  if (entry && (!entry.isSymbolicLink() || statIfExists(path))) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = followLinks(dirname(path), linksLeft);
  if (!entry || linksLeft === 0) return joinPath(folder, basename(path));
  return followLinks(resolve(folder, readlinkSync(path)), linksLeft - 1);
}

function findOnboardedMain(git: GitFolders | undefined): string | undefined {
  if (!git || git.gitDir === git.commonDir || basename(git.commonDir) !== '.git') return undefined;
  const main = dirname(git.commonDir);
  return statIfExists(joinPath(main, ONBOARDING_MARKER)) && isLinkedWorktree(git) ? realPath(main) : undefined;
}

function findUp(folder: string, name: string): string | undefined {
  if (statIfExists(joinPath(folder, name))) return folder;
  return dirname(folder) === folder ? undefined : findUp(dirname(folder), name);
}

function findGitFolders(folder: string): GitFolders | undefined {
  const topLevel = findUp(folder, '.git');
  if (topLevel === undefined) return undefined;
  const dotGit = joinPath(topLevel, '.git');
  if (statIfExists(dotGit)?.isDirectory()) {
    // Codex's sandbox leaves empty `.git` folders as mount points.
    if (statIfExists(joinPath(dotGit, 'HEAD'))) return { topLevel, gitDir: dotGit, commonDir: dotGit };
    return dirname(topLevel) === topLevel ? undefined : findGitFolders(dirname(topLevel));
  }
  const gitDir = resolve(topLevel, (readText(dotGit) ?? '').replace('gitdir:', '').trim());
  return { topLevel, gitDir, commonDir: resolve(gitDir, readText(joinPath(gitDir, 'commondir'))?.trim() ?? '.') };
}

function readBranch(gitDir: string): string {
  const head = readText(joinPath(gitDir, 'HEAD'))?.trim() ?? '';
  return head.startsWith('ref: ') ? head.replace(/^ref: (?:refs\/heads\/)?/, '') : head.slice(0, 7);
}

function nameCheckout(root: string, git: GitFolders | undefined): string {
  if (!git || git.gitDir === git.commonDir) return basename(root) || root;
  const repository = basename(git.commonDir) === '.git' ? dirname(git.commonDir) : git.commonDir;
  return `${basename(repository, '.git')}/${basename(root)}`;
}
