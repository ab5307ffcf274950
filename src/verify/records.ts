import { isBeforeBoot } from '../sessions/before-boot.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { listFolder, readText } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { FORMAT_VERSION, parseVersioned, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import { decideWord, INCONCLUSIVE, isPending, isRunning, type Verdict, type VerdictMarks } from './verdict.ts';

const SUFFIX = '.verdict.json';
const CLOCK_SLACK_MS = 60_000;

/** Holds each session's latest verdict for each checkout. Nothing in it changes when a runner is killed. */
export function verdictsFolder(): string {
  return statePath('verdicts');
}

/** Oldest first. */
export function listVerdicts(root?: string): Verdict[] {
  const ending = root === undefined ? SUFFIX : `.${shortHash(root)}${SUFFIX}`;
  return listFolder(verdictsFolder())
    .filter((name) => name.endsWith(ending))
    .flatMap((name) => readVerdictAt(statePath('verdicts', name)) ?? [])
    .sort((first, second) => first.startedAt - second.startedAt);
}

export function readVerdict(sessionKey: string, root: string): Verdict | undefined {
  return readVerdictAt(verdictPath(sessionKey, root));
}

export function saveVerdict(verdict: Verdict): void {
  writeRecord(verdictPath(verdict.session.key, verdict.root), verdict);
}

/** Marks have a file of their own, so that they and a runner's progress never overwrite each other. */
export function markVerdict(verdict: Verdict, marks: VerdictMarks): void {
  const { id, session, root } = verdict;
  if (readVerdict(session.key, root)?.id !== id) return;
  const path = marksPath(verdictPath(session.key, root));
  writeRecord(path, { ...readMarks(path, id), ...marks, id });
}

export function verdictPath(sessionKey: string, root: string): string {
  return statePath('verdicts', `${sessionKey}.${shortHash(root)}${SUFFIX}`);
}

export function marksPath(path: string): string {
  return path.replace(/\.verdict\.json$/, '.marks.json');
}

function readVerdictAt(path: string): Verdict | undefined {
  let stored = readFile<Verdict>(path);
  if (stored && isAbandoned(stored)) {
    // The runner may have finished between the read and the look at its process.
    stored = readFile<Verdict>(path);
    if (stored && isAbandoned(stored)) stored = abandon(stored, 'the run was stopped before it finished');
  }
  if (!stored) return undefined;
  const verdict = { ...stored, ...readMarks(marksPath(path), stored.id) };
  const hasFailed = verdict.items.some(({ status }) => status === 'fail');
  return { ...verdict, word: isRunning(verdict) && !hasFailed ? INCONCLUSIVE : decideWord(verdict.items, verdict) };
}

function isAbandoned(verdict: Verdict): boolean {
  const { runnerPid, startedAt } = verdict;
  if (!isRunning(verdict)) return false;
  const predatesBoot = isBeforeBoot(startedAt + CLOCK_SLACK_MS);
  return predatesBoot || runnerPid === undefined || !isProcessAlive(runnerPid);
}

/** Ends a run that cannot go on. A check counts only once the tree is known to have stayed the same. */
export function abandon(verdict: Verdict, cause: string): Verdict {
  const items = [
    ...verdict.items.map((item) => (isPending(item) ? ({ ...item, status: 'inconclusive', cause } as const) : item)),
    { kind: 'finding', name: 'run', status: 'inconclusive', cause } as const,
  ];
  return { ...verdict, items, word: decideWord(items), finishedAt: verdict.startedAt };
}

function readMarks(path: string, id: string): VerdictMarks | undefined {
  const marks = readFile<VerdictMarks & { id: string }>(path);
  return marks?.id === id ? marks : undefined;
}

/** A damaged file reads as no verdict, which approves nothing. */
function readFile<Value>(path: string): Value | undefined {
  const record = parseVersioned(readText(path) ?? 'null');
  return record?.v === FORMAT_VERSION ? (record as Value) : undefined;
}
