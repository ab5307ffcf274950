import { setTimeout as sleep } from 'node:timers/promises';
import type { HookContext } from '../hook/context.ts';
import type { Reply } from '../hosts/adapter.ts';
import type { EventOf } from '../hosts/event.ts';
import { findSandbox } from '../hosts/sandbox.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import type { Project } from '../project/project.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { markJudged, readTurnChange, type TurnChange } from '../snapshots/turn-change.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { cleanEnvironment } from '../trust/environment.ts';
import { composeNotice, composeSendBack, nameSome } from './describe.ts';
import { describeOpenWork } from './findings/open-work.ts';
import { listOpenFiles } from './open-files.ts';
import { markVerdict, readVerdict } from './records.ts';
import { claimSendBack, ONCE_ONLY } from './sent-back.ts';
import { startRun } from './start-run.ts';
import { saveSurroundings } from './surroundings.ts';
import {
  CHANGED_FILES,
  COMMIT,
  describeFinding,
  isRunning,
  listFixable,
  OPEN_WORK,
  type Verdict,
  type VerdictItem,
} from './verdict.ts';

const POLL_MS = 15;

type TurnEnd = HookContext<EventOf<'turn-end'>>;
type Judged = { readonly project: Project; readonly change: TurnChange; readonly verdict: Verdict };

/** Judges each checkout that the turn changed. `outdated` is a verdict whose findings may no longer hold. */
export async function endTurn(context: TurnEnd, touched: readonly Project[], outdated?: Verdict): Promise<Reply> {
  const message = maskedExcerpt(context.event.message, MESSAGE_LENGTH);
  const judged = (await Promise.all(touched.map((project) => judgeCheckout(context, project, message)))).flat();
  const isJudged = judged.some(({ verdict }) => verdict.root === outdated?.root);
  const refreshed =
    outdated && !isJudged && (await (await import('./refresh.ts')).refreshVerdict(context.project, outdated, message));

  const failed = judged.filter(
    ({ project, verdict }) => project.enforcement === 'full' && listFixable(verdict.items).length > 0,
  );
  const sendsBack = failed.length > 0 && context.project.enforcement !== 'record' && claimSendBack(context.session.key);
  for (const { project, change, verdict } of judged) {
    const carryOver = sendsBack || verdict.items.some(({ name }) => name === OPEN_WORK);
    markJudged(project, change, { carryOver });
    if (carryOver) markVerdict(verdict, { carriedOver: true });
  }
  const shown = [
    ...judged.flatMap(({ project, verdict }) => (project.enforcement === 'full' ? verdict : [])),
    ...(refreshed ? [refreshed] : []),
  ];
  const notice = shown.map((verdict) => composeNotice(verdict, verdict.root !== context.project.root)).join('\n');
  if (!sendsBack) return { notice };

  const { recordSentBack } = await import('./store.ts');
  for (const { verdict } of failed) recordSentBack(verdict, 'paqad');
  const summary = nameSome(failed.flatMap(({ verdict }) => listFixable(verdict.items).map(({ name }) => name)));
  context.record({
    type: 'note',
    topic: 'sent-back',
    word: 'sent back',
    tone: 'attention',
    summary: `to fix: ${summary}`,
  });
  context.record({ type: 'resume' });
  const reasons = failed.map(({ verdict }) => composeSendBack(verdict, listFixable(verdict.items)));
  return { notice, action: { kind: 'send-back', reason: [...reasons, ONCE_ONLY].join('\n\n') } };
}

async function judgeCheckout(context: TurnEnd, project: Project, message: string): Promise<Judged[]> {
  const { event, session, deadline } = context;
  const until = Math.min(deadline, Date.now() + project.settings.verify_wait_secs * 1000);
  const change = await readTurnChange(project, session.key);
  const { root, present: tree, before, files, ref, failure } = change;
  const previous = readVerdict(session.key, root);
  // A fix that takes the whole change back leaves no files, but the failed verdict must not stand.
  if (files.length === 0 && failure === undefined && !previous?.carriedOver) {
    markJudged(project, change, { carryOver: event.backgroundAgents > 0 });
    return [];
  }

  const items = [
    ...describeDoubts(change),
    ...(await findFaultyCommit(project, change, previous)),
    ...describeOpenWork(0, event.backgroundAgents),
  ];
  const carried = listOpenFiles(project, session.key);
  saveSurroundings(session.key, findSandbox(session), process.env);
  const draft = { root, session, tree, before, ref, work: previous?.work, files, carried, message, items };
  let verdict = startRun(draft, cleanEnvironment(process.env));
  const { id } = verdict;
  while (isRunning(verdict) && Date.now() < until) {
    await sleep(POLL_MS);
    const latest = readVerdict(session.key, root);
    if (latest?.id !== id) break;
    verdict = latest;
  }
  return [{ project, change, verdict }];
}

function describeDoubts({ files, failure, note }: TurnChange): VerdictItem[] {
  if (failure !== undefined) return [describeFinding(CHANGED_FILES, 'inconclusive', `some may be missing: ${failure}`)];
  if (files.length === 0) return [describeFinding(CHANGED_FILES, 'warn', 'none: the turn took its whole change back')];
  return note === undefined ? [] : [describeFinding(CHANGED_FILES, 'warn', note)];
}

/** An agent that committed its fault may have mended only the working tree. */
async function findFaultyCommit(project: Project, { present }: TurnChange, previous?: Verdict): Promise<VerdictItem[]> {
  const committed = previous?.carriedOver ? previous.files.filter(({ uncommitted }) => !uncommitted) : [];
  if (present === undefined || committed.length === 0) return [];
  const stuck = (await listUncommitted(project, present))
    .filter(({ path, before }) => committed.some((file) => file.path === path && file.after?.oid === before?.oid))
    .map(({ path }) => path);
  const cause = `commit the fix before you merge: HEAD still has ${nameSome(stuck)} as it was before it`;
  return stuck.length === 0 ? [] : [describeFinding(COMMIT, 'warn', cause)];
}
