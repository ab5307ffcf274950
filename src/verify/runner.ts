import { readFileSync } from 'node:fs';
import { isatty } from 'node:tty';
import { pruneResults } from '../checks/results.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import { openProject, type Project } from '../project/project.ts';
import { diffSnapshots } from '../snapshots/diff-snapshots.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { takeSnapshot } from '../snapshots/take-snapshot.ts';
import { errorMessage } from '../text/format.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { closeIfCommitted } from './close-change.ts';
import { findOpenWork } from './findings/open-work.ts';
import { readHead, stampFiles } from './freshness.ts';
import { judge } from './judge.ts';
import { logVerdict } from './log-verdict.ts';
import { updateOpenFiles, updateVersions } from './open-files.ts';
import { abandon, readVerdict, saveVerdict } from './records.ts';
import type { Subject } from './subject.ts';
import { readSandbox } from './surroundings.ts';
import { trackWork } from './track-work.ts';
import { decideWord, describeFinding, isRunning, OPEN_WORK, type Verdict } from './verdict.ts';

const POLL_MS = 500;

/** The detached process behind `startRun`. It takes a running verdict to its end, whatever happens to the hook. */
export async function finishVerdict(sessionKey: string, root: string): Promise<void> {
  if (!isatty(0)) readFileSync(0);
  const started = readVerdict(sessionKey, root);
  if (started?.runnerPid !== process.pid || !isRunning(started)) {
    throw new Error('This command is started by paqad itself. Use `paqad checks run`.');
  }
  let verdict = started;
  const isCurrent = (): boolean => readVerdict(sessionKey, root)?.id === started.id;
  const update = (fields: Partial<Verdict>): void => {
    verdict = { ...verdict, ...fields };
    if (isCurrent()) saveVerdict(verdict);
  };
  // A newer verdict on the same tree is waiting for this run's results.
  const replaced = new AbortController();
  const watch = setInterval(() => {
    const latest = readVerdict(sessionKey, root);
    if (latest?.id !== started.id && (latest?.tree !== verdict.tree || !verdict.tree)) replaced.abort();
  }, POLL_MS);

  try {
    const project = openProject(root, started.session.host, started.session.sharedProcess ? {} : process.env);
    if (started.isRerun) update(await catchUp(project, started));
    const [subject, head] = await Promise.all([describeSubject(project, verdict), readHead(project)]);
    const work = await trackWork(subject, verdict.work);
    verdict = { ...verdict, head, branch: project.git?.branch, carried: subject.carried, work };
    const { items, tree } = await judge(
      { ...subject, changeId: work?.id },
      (some) => update({ items: some }),
      replaced.signal,
    );
    verdict = { ...verdict, items, tree, stamp: stampFiles(root, [...verdict.files, ...verdict.carried]) };
  } catch (error) {
    verdict = { ...abandon(verdict, maskSecrets(errorMessage(error))), finishedAt: undefined };
  }
  clearInterval(watch);
  if (isCurrent()) update(await conclude(verdict));
  pruneResults();
}

/** The evidence comes first, so that it is there when the turn ends. */
async function conclude(verdict: Verdict): Promise<Verdict> {
  const final = { ...verdict, word: decideWord(verdict.items) };
  try {
    logVerdict(final);
    await closeIfCommitted(final);
    return { ...final, finishedAt: Date.now() };
  } catch (error) {
    const items = [
      ...final.items,
      describeFinding('ledger', 'inconclusive', `cannot be written: ${errorMessage(error)}`),
    ];
    return { ...final, items, word: decideWord(items), finishedAt: Date.now() };
  }
}

async function describeSubject(project: Project, verdict: Verdict): Promise<Subject> {
  const { session, tree, before, files, items, isRerun = false } = verdict;
  // Claude Code counts its background subagents itself, in the event that ends a turn.
  const countsSubagents = isRerun || ADAPTERS[session.host].runsOnWhileHeld;
  const isKnownOpen = items.some(({ name }) => name === OPEN_WORK);
  const notes = [...items, ...(isKnownOpen ? [] : await findOpenWork(session.key, countsSubagents))];
  const carried = await updateOpenFiles(project, tree, verdict.carried);
  return {
    project,
    mode: 'turn',
    author: session,
    tree,
    before,
    files,
    carried,
    notes,
    isRerun,
    sandbox: readSandbox(session.key),
  };
}

/** A second run judges the checkout as it is now, with whatever anyone has changed since the first. */
async function catchUp(project: Project, verdict: Verdict): Promise<Partial<Verdict>> {
  const tree = project.git && (await takeSnapshot(project));
  const later = tree && verdict.tree ? await diffSnapshots(project, verdict.tree, tree) : [];
  const dirty = tree && new Set((await listUncommitted(project, tree)).map(({ path }) => path));
  const known = new Set([...verdict.files, ...verdict.carried].map(({ path }) => path));
  const unseen = {
    blame: 'unclear',
    cause: 'it changed after the turn',
    uncommitted: true,
    session: '',
    at: Date.now(),
  } as const;
  const files = await updateVersions(project, tree, verdict.files);
  return {
    tree,
    files: files.map((file) => ({ ...file, uncommitted: !dirty || dirty.has(file.path) })),
    carried: [...verdict.carried, ...later.flatMap((file) => (known.has(file.path) ? [] : { ...file, ...unseen }))],
    // The earlier tree no longer differs from this one by the turn alone.
    before: later.length === 0 ? verdict.before : undefined,
  };
}
