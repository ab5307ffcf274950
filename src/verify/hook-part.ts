import { join } from 'node:path';
import { shelfPath } from '../decisions/folders.ts';
import type { HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import type { Reply } from '../hosts/adapter.ts';
import { changePath } from '../ledger/ledger.ts';
import { keepsEvidence } from '../project/project.ts';
import { listTouchedRoots } from '../snapshots/track.ts';
import { statIfExists } from '../state/files.ts';
import { readVerdict } from './records.ts';
import { beginTurn } from './sent-back.ts';
import { COMMIT, type Verdict } from './verdict.ts';

/** Both parts look at the verdict when a turn ends, and one read is all that an idle turn has time for. */
const READ_VERDICTS = new WeakMap<object, Verdict | undefined>();

export const verifyPart: HookPart = { observe };

/** Comes before the stages, so that an agent is not briefed on a change that has just been committed. */
export const closingPart: HookPart = { observe: noticeCommit };

async function observe(context: HookContext): Promise<Reply | undefined> {
  const { event, session } = context;
  if (event.kind === 'prompt') beginTurn(session.key, event);
  if (event.kind !== 'turn-end') return undefined;
  const touched = listTouchedRoots(session.key)
    .map((root) => context.projectAt(root))
    .filter(keepsEvidence);
  const latest = readFinished(context);
  const outdated = latest && hasNewEvidence(latest) ? latest : undefined;
  if (touched.length === 0 && !outdated) return undefined;
  return (await import('./end-turn.ts')).endTurn({ ...context, event }, touched, outdated);
}

async function noticeCommit(context: HookContext): Promise<void> {
  const { event, facts, project } = context;
  const ranGit =
    event.kind === 'after-tool' &&
    facts?.shell?.invocations.some(({ program, args }) => program === 'git' && args.includes('commit'));
  const verdict = (ranGit || event.kind === 'prompt' || event.kind === 'turn-end') && readFinished(context);
  if (!verdict || !project.git) return;
  // Without a reflog, the index is the only file that every commit writes.
  const moved = statIfExists(join(project.git.gitDir, 'logs/HEAD')) ?? statIfExists(join(project.git.gitDir, 'index'));
  if (moved && moved.mtimeMs > (verdict.commitCheckedAt ?? verdict.startedAt)) {
    READ_VERDICTS.delete(event);
    await (await import('./close-change.ts')).followCommit(verdict);
  }
}

function readFinished({ event, project, session }: HookContext): Verdict | undefined {
  if (!keepsEvidence(project)) return undefined;
  const verdict = READ_VERDICTS.get(event) ?? readVerdict(session.key, project.root);
  READ_VERDICTS.set(event, verdict);
  return verdict?.finishedAt === undefined ? undefined : verdict;
}

function hasNewEvidence(verdict: Verdict): boolean {
  const { root, work, waived, items, commitCheckedAt = 0, finishedAt = 0, refreshedAt = finishedAt } = verdict;
  if (!waived && commitCheckedAt > refreshedAt && items.some(({ name }) => name === COMMIT)) return true;
  const places = [shelfPath(root, 'pending'), ...(work ? [changePath(root, work.id)] : [])];
  return !waived && places.some((path) => Math.floor(statIfExists(path)?.mtimeMs ?? 0) > refreshedAt);
}
