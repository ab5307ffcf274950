import { accessSync, constants, lstatSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFileSync } from 'atomically';
import { runGit, splitEntries, tryGit } from '../git/run-git.ts';
import { findCheckout, pathInside, realPath } from '../project/checkout.ts';
import { BOM, readUserFile } from '../setup/settings-file.ts';
import { listFolder } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';

/** How one file should be, given what it holds. `undefined` stands for no file, both ways. */
export type Recipe = {
  /** From the project's root. */
  readonly path: string;
  /** It belongs to this machine, and one of paqad's `.gitignore` files names it. */
  readonly local?: boolean;
  /** It is left as it is when this earlier file cannot be written. */
  readonly needs?: string;
  readonly edit: (text: string | undefined) => string | undefined;
};

export type ManagedFile = {
  readonly path: string;
  /** `tracked` is also said of a new file that is meant to be committed. */
  readonly git: 'tracked' | 'ignored';
  /** What the file should hold. */
  readonly content: string | undefined;
  readonly change: 'created' | 'changed' | 'removed' | 'unchanged' | 'failed';
  readonly needs?: string;
  /** Why it failed. The file is then left as it is. */
  readonly fault?: string;
};

export type TrackedFiles = ReadonlySet<string>;

export async function listTrackedFiles(root: string): Promise<TrackedFiles> {
  return new Set(findCheckout(root).git ? splitEntries(await runGit(root, ['ls-files', '-z'])) : []);
}

/** A link counts as tracked when the file behind it is. */
export function isTracked(root: string, tracked: TrackedFiles, path: string): boolean {
  return tracked.has(path) || tracked.has(pathInside(root, realPath(join(root, path))) ?? '');
}

/** Reads, and writes nothing. Recipes for one file, under any of its names, build on each other. */
export async function planFiles(
  root: string,
  tracked: TrackedFiles,
  recipes: readonly Recipe[],
): Promise<ManagedFile[]> {
  const input = recipes.map(({ path }) => `${path}\0`).join('');
  const ignored = splitEntries((await tryGit(root, ['check-ignore', '--stdin', '-z'], { input })) ?? '');
  const drafts = new Map<string, string | undefined>();
  const files: ManagedFile[] = [];
  for (const { path, local, needs, edit } of recipes) {
    const git = !isTracked(root, tracked, path) && (local || ignored.includes(path)) ? 'ignored' : 'tracked';
    try {
      checkNeeds(files, needs);
      const target = findTarget(root, tracked, path);
      const saved = drafts.has(target) ? drafts.get(target) : readUserFile(join(root, path));
      const bom = saved?.startsWith(BOM) ? BOM : '';
      const edited = edit(saved?.slice(bom.length));
      // Git may have checked the file out with other line endings.
      const isSame = edited?.replaceAll('\r\n', '\n') === saved?.slice(bom.length).replaceAll('\r\n', '\n');
      const content = isSame ? saved : edited === undefined ? undefined : bom + edited;
      if (content !== saved && saved !== undefined && !drafts.has(target)) accessSync(target, constants.W_OK);
      drafts.set(target, content);
      files.push({ path, git, needs, content, change: nameChange(saved, content) });
    } catch (error) {
      files.push({ path, git, content: undefined, change: 'failed', fault: errorMessage(error) });
    }
  }
  return files;
}

/** Keeps each file's mode and any link to it. A fault in one file does not stop the others. */
export function applyFiles(root: string, plan: readonly ManagedFile[]): ManagedFile[] {
  const files: ManagedFile[] = [];
  for (const file of plan) {
    try {
      if (file.change !== 'unchanged' && file.change !== 'failed') {
        checkNeeds(files, file.needs);
        if (file.content === undefined) removeFile(root, join(root, file.path));
        else writeFileSync(join(root, file.path), file.content);
      }
      files.push(file);
    } catch (error) {
      files.push({ ...file, change: 'failed', fault: errorMessage(error) });
    }
  }
  return files;
}

function checkNeeds(earlier: readonly ManagedFile[], needs: string | undefined): void {
  if (earlier.some(({ path, change }) => path === needs && change === 'failed')) throw new Error(`fix ${needs} first`);
}

/** A person's own link may lead anywhere. One that came with the repository must stay among its files. */
function findTarget(root: string, tracked: TrackedFiles, path: string): string {
  const target = realPath(join(root, path));
  const inside = pathInside(root, target);
  const cameWithClone = path.split('/').some((_part, index, parts) => tracked.has(parts.slice(0, index + 1).join('/')));
  if (cameWithClone && (inside === undefined || inside.startsWith('.git/')))
    throw new Error(`a link in the repository leads it out of the project, to ${target}`);
  return target;
}

function nameChange(saved: string | undefined, content: string | undefined): ManagedFile['change'] {
  if (saved === content) return 'unchanged';
  if (content === undefined) return 'removed';
  return saved === undefined ? 'created' : 'changed';
}

function removeFile(root: string, path: string): void {
  if (lstatSync(path).isSymbolicLink()) return writeFileSync(path, '');
  rmSync(path);
  const isEmptyFolder = (folder: string): boolean => lstatSync(folder).isDirectory() && listFolder(folder).length === 0;
  for (let folder = dirname(path); folder !== root && isEmptyFolder(folder); folder = dirname(folder))
    rmdirSync(folder);
}
