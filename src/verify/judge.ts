import { planChecks, type PlannedCheck } from '../checks/plan-checks.ts';
import { runChecks, type ChecksReport } from '../checks/run-checks.ts';
import { watchTree } from '../checks/watch-tree.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { isSourcePath } from '../stages/source-path.ts';
import { findStashedWork, findUncheckedCommits } from './findings/commits.ts';
import { listPaths } from './freshness.ts';
import { gatherFindings } from './gather-findings.ts';
import { listVerdicts } from './records.ts';
import type { Subject } from './subject.ts';
import { OPEN_WORK, type VerdictItem } from './verdict.ts';

/** Inspects a change and runs its checks. `report` gets all the items whenever one of them changes. */
export async function judge(
  subject: Subject,
  report: (items: readonly VerdictItem[]) => void,
  signal?: AbortSignal,
): Promise<ChecksReport> {
  const { project, mode, tree, before, files, carried, notes, sandbox, isRerun } = subject;
  const scope = [...files, ...carried];
  const inspectTree = watchTree(project, tree, scope);
  const isUnfinished = notes.some(({ name }) => name === OPEN_WORK);
  const dirty = async (): Promise<string[]> => (tree ? listPaths(await listUncommitted(project, tree)) : []);
  const plan = (await planChecks(project, listPaths(scope), dirty, mode === 'ci')).map((check) =>
    isUnfinished ? putOff(check) : check,
  );
  let findings = [...notes, ...(await findUncheckedCommits(subject)), ...(await findStashedWork(subject))];
  const combine = (checked: readonly VerdictItem[]): VerdictItem[] =>
    [...checked.map((item) => blameCheck(subject, item)), ...findings].map((item) =>
      isUnfinished ? { ...item, fixable: false } : item,
    );

  let checks: readonly VerdictItem[] = plan.map(({ item }) => item);
  report(combine(checks));
  // Findings only read, so the checks need not wait for them.
  const inspecting = gatherFindings(subject).then((found) => {
    findings = [...findings, ...found];
    report(combine(checks));
  });
  const job = {
    project,
    tree,
    before,
    files,
    sandbox,
    signal,
    reusesResults: mode !== 'ci' && !isRerun,
    keepsResults: mode === 'turn',
  };
  const checking = runChecks(job, plan, inspectTree, (items) => report(combine((checks = items))));
  const [ran] = await Promise.all([checking, inspecting]);
  return { ...ran, items: combine(ran.items) };
}

function putOff({ item, command }: PlannedCheck): PlannedCheck {
  return {
    item: command === undefined ? item : { ...item, status: 'inconclusive', cause: 'not run while work is unfinished' },
  };
}

/** A failure that cannot be dated is this session's only if it changed source, and no other session has that failure. */
function blameCheck({ project, author, files }: Subject, item: VerdictItem): VerdictItem {
  if (item.status !== 'fail' || item.origin === undefined || item.origin === 'before') return item;
  const own = listPaths(files.filter(({ blame }) => blame === 'session'));
  if (item.origin === 'turn') return { ...item, fixable: own.length > 0 };
  const latest = listVerdicts(project.root).findLast(
    ({ session, finishedAt }) => session.key !== author?.key && finishedAt,
  );
  const failsElsewhere = latest?.items.some(({ command, status }) => command === item.command && status === 'fail');
  return { ...item, fixable: own.some(isSourcePath) && !failsElsewhere };
}
