import { join } from 'node:path';
import { isArtefact } from '../../checks/watch-tree.ts';
import { readRequest } from '../../entry/request.ts';
import { askRepository, splitOutput } from '../../snapshots/git.ts';
import { isSourcePath } from '../../stages/source-path.ts';
import { statIfExists } from '../../state/files.ts';
import { nameSome } from '../describe.ts';
import type { Subject } from '../subject.ts';
import { COMMIT, describeFinding, type VerdictItem } from '../verdict.ts';

export const OTHER_BRANCH = 'other branch';
export const STASH = 'stash';

type Entry = { readonly commit: string; readonly action: string };

/** The checks run on the working tree, so they prove nothing of a commit of the turn that holds something else. */
export async function findUncheckedCommits(subject: Subject): Promise<VerdictItem[]> {
  const { project, files, notes } = subject;
  const left = files.filter(({ uncommitted }) => uncommitted).map(({ path }) => path);
  const source = left.filter((path) => isSourcePath(path) && !isArtefact(path));
  const commits = await listOwnCommits(subject);
  const branches = await listOtherBranches(project.root, commits);
  if (branches.length > 0) {
    const cause = `the turn also committed to ${nameSome(branches)}, which the checks did not run on`;
    return [describeFinding(OTHER_BRANCH, 'inconclusive', cause)];
  }
  // After a send-back, the turn's end has already said that the fix is still to be committed.
  if (notes.some(({ name }) => name === COMMIT)) return [];
  if (source.length > 0 && (await holdsTurnsFiles(subject, commits))) {
    const cause = `a partial commit left out ${nameSome(source)}, and the checks cover only the working tree`;
    return [describeFinding(COMMIT, 'inconclusive', cause)];
  }
  if (left.length === 0 || left.length === files.length) return [];
  return [describeFinding(COMMIT, 'warn', `the checks cover the working tree, and HEAD lacks ${nameSome(left)}`)];
}

/** Work that was put aside makes a check pass as well as work that was mended. */
export async function findStashedWork(subject: Subject): Promise<VerdictItem[]> {
  const stashes = await listTurnsEntries(subject, 'refs/stash', subject.project.git?.commonDir);
  const cause = 'work was stashed during the turn, and the checks ran without it';
  return stashes.length === 0 ? [] : [describeFinding(STASH, 'warn', cause)];
}

/** The reflog tells a commit made here from one that a pull or a checkout brought. */
async function listOwnCommits(subject: Subject): Promise<string[]> {
  const entries = await listTurnsEntries(subject, 'HEAD', subject.project.git?.gitDir);
  return entries.filter(({ action }) => action.startsWith('commit')).map(({ commit }) => commit);
}

/** What a reflog gained since the prompt. A turn that left it alone starts no process. */
async function listTurnsEntries({ project, mode, author }: Subject, ref: string, folder?: string): Promise<Entry[]> {
  const since = mode === 'turn' && author ? readRequest(author.key)?.at : undefined;
  if (!folder || since === undefined || (statIfExists(join(folder, 'logs', ref))?.mtimeMs ?? 0) < since) return [];
  const args = ['reflog', 'show', '-n', '100', '--no-show-signature', '--date=unix', '--format=%H %gd %gs', ref, '--'];
  const log = (await askRepository(project.root, args, { accepts: [128] })).toString();
  return [...log.matchAll(/^(\w+) \S+@\{(\d+)\} (.*)/gm)].flatMap(([, commit = '', seconds, action = '']) =>
    Number(seconds) >= Math.floor(since / 1000) ? { commit, action } : [],
  );
}

async function listOtherBranches(root: string, commits: readonly string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const outside = await askRepository(root, ['rev-list', ...commits, '--not', 'HEAD'], { accepts: [128] });
  const filters = commits.filter((commit) => outside.includes(commit)).map((commit) => `--contains=${commit}`);
  if (filters.length === 0) return [];
  const names = await askRepository(root, ['for-each-ref', '--format=%(refname:short)', ...filters, 'refs/heads']);
  return names.toString().split('\n').filter(Boolean);
}

/** Not so for a commit of earlier work with which the turn began, or for one that was undone. */
async function holdsTurnsFiles({ project: { root }, files }: Subject, commits: readonly string[]): Promise<boolean> {
  if (commits.length === 0) return false;
  const args = ['diff-tree', '--stdin', '-r', '-z', '--no-commit-id', '--name-only', '--relative'];
  const named = new Set(splitOutput(await askRepository(root, args, { input: `${commits.join('\n')}\n` })));
  const touched = files.filter(({ path }) => named.has(path) && isSourcePath(path));
  if (touched.length === 0) return false;
  const input = touched.map(({ path }) => `HEAD:./${path}\n`).join('');
  const inHead = (await askRepository(root, ['cat-file', '--batch-check=%(objectname)'], { input })).toString();
  const oids = inHead.split('\n').map((line) => (line.endsWith(' missing') ? undefined : line));
  return touched.some(({ before }, at) => before?.oid !== oids[at]);
}
