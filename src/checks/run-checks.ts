import type { Sandbox } from '../hosts/sandbox.ts';
import type { Project } from '../project/project.ts';
import type { FileChange, SnapshotId } from '../snapshots/snapshot.ts';
import { canWriteState } from '../state/writable.ts';
import { nameSome } from '../verify/describe.ts';
import { listPaths } from '../verify/freshness.ts';
import { describeFinding, type VerdictItem } from '../verify/verdict.ts';
import { findOrigin } from './find-origin.ts';
import type { PlannedCheck } from './plan-checks.ts';
import { takePlace } from './queue.ts';
import { isReusable, nameWork, readResult, saveResult } from './results.ts';
import { runCheck, type CheckRun } from './run-check.ts';
import type { TreeReport } from './watch-tree.ts';

export type ChecksJob = {
  readonly project: Project;
  readonly tree?: SnapshotId;
  /** With it, each failure is traced to the turn or to the time before. */
  readonly before?: SnapshotId;
  readonly files: readonly FileChange[];
  readonly sandbox?: Sandbox;
  readonly reusesResults: boolean;
  readonly keepsResults: boolean;
  readonly signal?: AbortSignal;
};

export type ChecksReport = { readonly items: readonly VerdictItem[]; readonly tree?: SnapshotId };

/** Runs the checks one after another, in one place of the machine's queue. `report` gets all items on each change. */
export async function runChecks(
  job: ChecksJob,
  plan: readonly PlannedCheck[],
  inspectTree: () => Promise<TreeReport>,
  report: (items: readonly VerdictItem[]) => void,
): Promise<ChecksReport> {
  const { project, tree, before, sandbox, signal } = job;
  const items = plan.map(({ item }) => item);
  const runs = plan.flatMap(({ command }, at) =>
    command === undefined ? [] : [{ at, run: describeRun(job, command) }],
  );
  if (runs.length === 0) return { items, tree };
  const update = (at: number, fields: Partial<VerdictItem>): void => {
    items[at] = { ...(items[at] as VerdictItem), ...fields };
    report(items);
  };

  const asked = { at: Date.now(), root: project.root, sandboxed: sandbox !== undefined };
  const limit = project.settings.check_concurrency;
  const leave = canWriteState() ? await takePlace(nameWork(project, tree), limit, signal) : undefined;
  try {
    for (const { at, run } of runs) {
      if (signal?.aborted) return { items, tree };
      const stored = job.reusesResults && tree ? readResult(project, tree, run.command) : undefined;
      const reused = stored && isReusable(stored, asked) ? stored : undefined;
      if (!reused) update(at, { status: 'running', startedAt: Date.now() });
      const { status, cause, output, durationMs } = reused ?? (await runCheck(run));
      const origin = status === 'fail' && job.keepsResults ? 'unknown' : undefined;
      update(at, { status, cause, output, durationMs, origin, reused: reused && true });
    }

    const after = await inspectTree();
    for (const { at, run } of runs) {
      const { status, cause, output = '', durationMs = 0, reused } = items[at] as VerdictItem;
      if (status !== 'pass' && status !== 'fail') continue;
      if (after.disturbance !== undefined) update(at, { status: 'inconclusive', cause: after.disturbance });
      if (after.disturbance !== undefined || !job.keepsResults || reused) continue;
      const result = { ...asked, at: Date.now(), status, cause, output, durationMs };
      for (const each of new Set([tree, after.tree])) if (each) saveResult(project, each, run.command, result);
    }
    for (const { at, run } of runs) {
      const { status, output = '', durationMs = 0 } = items[at] as VerdictItem;
      if (status !== 'fail' || before === undefined || signal?.aborted) continue;
      const failure = { run, output, durationMs };
      update(at, {
        origin: before === tree ? 'before' : await findOrigin(project, before, listPaths(job.files), failure),
      });
    }
    const left = `the checks left ${nameSome(after.artefacts)}, which git does not ignore`;
    return {
      items: after.artefacts.length > 0 ? [...items, describeFinding('artefacts', 'warn', left)] : items,
      tree: after.tree,
    };
  } finally {
    leave?.();
  }
}

function describeRun({ project, sandbox, signal }: ChecksJob, command: string): CheckRun {
  const timeoutMs = project.settings.check_timeout_secs * 1000;
  return { command, cwd: project.root, timeoutMs, sandbox, cancelSignal: signal };
}
