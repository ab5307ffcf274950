import { basename } from 'node:path';
import type { Checkout } from '../project/checkout.ts';
import type { SnapshotId } from '../snapshots/snapshot.ts';
import type { VerdictItem } from '../verify/verdict.ts';
import { withEarlierCopy } from './earlier-copy.ts';
import { compareFailures } from './failure-lines.ts';
import { readResult } from './results.ts';
import { runCheck, type CheckRun } from './run-check.ts';

/** The copy has the packages that are installed now, which need not be those of the earlier tree. */
const DEPENDENCIES = /^(?:package(?:-lock)?\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;
const ELSEWHERE = /\b(?:docker|podman|vagrant|kubectl|ssh)\b/;
const SPARE_MS = 30_000;

export type Origin = NonNullable<VerdictItem['origin']>;

export type Failure = { readonly run: CheckRun; readonly output: string; readonly durationMs: number };

/** Whether a check failed before the turn: from a stored result for the earlier tree, or else from a run on a copy. */
export async function findOrigin(
  checkout: Checkout,
  before: SnapshotId,
  changedPaths: readonly string[],
  failure: Failure,
): Promise<Origin> {
  const { run, output } = failure;
  const stored = readResult(checkout, before, run.command);
  if (stored?.status === 'pass') return 'turn';
  if (stored?.root === checkout.root) {
    return ['same', 'unnamed'].includes(compareFailures(stored.output, output)) ? 'before' : 'turn';
  }
  if (ELSEWHERE.test(run.command) || run.command.includes(checkout.root)) return 'unknown';
  const hasSamePackages = !changedPaths.some((path) => DEPENDENCIES.test(basename(path)));
  const found = await withEarlierCopy(checkout, before, (cwd) => compareWithCopy(checkout.root, cwd, failure)).catch(
    () => undefined,
  );
  return found === undefined || (found === 'before' && !hasSamePackages) ? 'unknown' : found;
}

/** A copy lacks git's folder and the ignored files, so a failure there tells something only if it names the same faults. */
async function compareWithCopy(root: string, cwd: string, { run, output, durationMs }: Failure): Promise<Origin> {
  const earlier = await runCheck({ ...run, cwd, timeoutMs: Math.min(run.timeoutMs, 2 * durationMs + SPARE_MS) });
  if (earlier.status !== 'fail') return earlier.status === 'pass' ? 'turn' : 'unknown';
  const comparison = compareFailures(earlier.output.replaceAll(cwd, root), output);
  return comparison === 'same' ? 'before' : comparison === 'more' ? 'turn' : 'unknown';
}
