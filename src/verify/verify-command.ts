import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findCallingSession } from '../entry/calling-session.ts';
import { findOwnSandbox } from '../hosts/sandbox.ts';
import type { LedgerAuthor } from '../ledger/ledger.ts';
import type { Project } from '../project/project.ts';
import { listUncommitted, snapshotCommit } from '../snapshots/commits.ts';
import { diffSnapshots } from '../snapshots/diff-snapshots.ts';
import { askRepository } from '../snapshots/git.ts';
import type { SnapshotId } from '../snapshots/snapshot.ts';
import { takeSnapshot } from '../snapshots/take-snapshot.ts';
import { readTurnChange } from '../snapshots/turn-change.ts';
import { canWriteState } from '../state/writable.ts';
import { readHead } from './freshness.ts';
import { judge } from './judge.ts';
import { addVerdictRow } from './log-verdict.ts';
import { listOpenFiles, updateOpenFiles } from './open-files.ts';
import { listVerdicts } from './records.ts';
import type { Subject } from './subject.ts';
import { trackWork } from './track-work.ts';
import { CHANGED_FILES, decideWord, describeFinding, type Verdict, type VerdictItem } from './verdict.ts';

const TRUNKS = ['origin/HEAD', 'main', 'master', 'origin/main', 'origin/master'];

export type VerifyRequest = { readonly base?: string; readonly isCi: boolean };
export type VerifyResult = Pick<Verdict, 'root' | 'word' | 'items' | 'tree' | 'head' | 'files' | 'work'>;

type Scope = Pick<Subject, 'tree' | 'files' | 'notes'>;

/** A verdict for a command's caller. It goes in the ledger, but never stands in for a turn's own. */
export async function verifyProject(
  opened: Project,
  request: VerifyRequest,
  report: (items: readonly VerdictItem[]) => void,
): Promise<VerifyResult> {
  const snapshotFolder = request.isCi || !canWriteState() ? mkdtempSync(join(tmpdir(), 'paqad-verify-')) : undefined;
  const project = { ...opened, snapshotFolder };
  try {
    const author = request.isCi ? undefined : findCallingSession(project.root);
    const scope = await readScope(project, request, snapshotFolder === undefined ? author : undefined);
    // A scratch store has none of the earlier versions.
    const open = snapshotFolder === undefined ? listOpenFiles(project, author?.key) : [];
    const carried = await updateOpenFiles(project, scope.tree, open);
    const mode = request.isCi ? 'ci' : 'command';
    const subject: Subject = { ...scope, project, mode, author, carried, sandbox: findOwnSandbox(process.env) };
    const work = request.isCi ? undefined : (findAgentsWork(subject) ?? (await trackWork(subject)));
    const { items, tree } = await judge({ ...subject, changeId: work?.id }, report);
    const result = {
      root: project.root,
      word: decideWord(items),
      items,
      tree,
      head: await readHead(project),
      files: scope.files,
      work,
    };
    if (!request.isCi) addVerdictRow(result, 'command', author);
    return result;
  } finally {
    if (snapshotFolder) rmSync(snapshotFolder, { recursive: true, force: true });
  }
}

/** An agent is asked about its own turn. Anyone else is asked about all that is not committed, or not in `base`. */
async function readScope(project: Project, { base }: VerifyRequest, author: LedgerAuthor | undefined): Promise<Scope> {
  if (author && base === undefined) {
    const { present, files, failure } = await readTurnChange(project, author.key);
    if (failure === undefined && files.length > 0) return { tree: present, files, notes: [] };
  }
  if (!project.git) {
    if (base !== undefined) throw new Error(`--base needs a git repository, and ${project.root} is not in one.`);
    const cause = 'this is not a git repository, so paqad cannot tell what changed';
    return { files: [], notes: [describeFinding(CHANGED_FILES, 'inconclusive', cause)] };
  }
  const tree = await takeSnapshot(project);
  const dirty = new Set((await listUncommitted(project, tree)).map(({ path }) => path));
  const trunk = base === undefined && dirty.size === 0 && !author ? await findTrunk(project.root) : undefined;
  const changes = await diffSnapshots(project, await snapshotBase(project, base ?? trunk, tree), tree);
  const unseen = { blame: 'unclear', cause: 'no hook saw it change' } as const;
  const files = changes.map((file) => ({ ...file, ...unseen, uncommitted: dirty.has(file.path) }));
  const hint = 'none since the last commit, so only the commands ran. Give --base to inspect a branch';
  return {
    tree,
    files,
    notes: files.length === 0 && base === undefined ? [describeFinding(CHANGED_FILES, 'warn', hint)] : [],
  };
}

/** With nothing uncommitted, what there is to merge is the branch. */
async function findTrunk(root: string): Promise<string | undefined> {
  for (const name of TRUNKS) {
    if ((await askRepository(root, ['merge-base', name, 'HEAD'], { accepts: [1, 128] })).length > 0) return name;
  }
  return undefined;
}

/** From where the branch left `base`, as a pull request shows it. */
async function snapshotBase(project: Project, base: string | undefined, present: SnapshotId): Promise<SnapshotId> {
  if (base === undefined) return snapshotCommit(project, 'HEAD', present);
  const args = ['merge-base', '--end-of-options', base, 'HEAD'];
  const fork = (await askRepository(project.root, args, { accepts: [1, 128] })).toString().trim();
  if (!fork)
    throw new Error(`--base ${base} is not a commit that shares history with HEAD. In a shallow clone, fetch more.`);
  return snapshotCommit(project, fork, present);
}

/** A person who verifies what an agent wrote is asking about that agent's stages. */
function findAgentsWork({ project, author, files }: Subject): Verdict['work'] {
  const paths = new Set(files.map(({ path }) => path));
  const verdicts = author ? [] : listVerdicts(project.root);
  return verdicts.findLast(({ work }) =>
    work?.files.some(
      ({ path, after }) =>
        paths.has(path) && files.some((file) => file.path === path && file.after?.oid === after?.oid),
    ),
  )?.work;
}
