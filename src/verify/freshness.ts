import { join } from 'node:path';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { lstatIfExists } from '../snapshots/copies.ts';
import { diffSnapshots } from '../snapshots/diff-snapshots.ts';
import { askRepository, splitOutput } from '../snapshots/git.ts';
import type { FileChange, SnapshotId } from '../snapshots/snapshot.ts';
import { takeSnapshot } from '../snapshots/take-snapshot.ts';
import { isSourcePath } from '../stages/source-path.ts';
import { errorMessage } from '../text/format.ts';
import { shortHash } from '../text/short-hash.ts';
import { nameSome } from './describe.ts';
import { markVerdict } from './records.ts';
import { isRunning, type Verdict } from './verdict.ts';

export type Freshness = { readonly fresh: true } | { readonly fresh: false; readonly cause: string };

/** Takes a snapshot, and marks the stored verdict if the answer is new. A running verdict watches its own tree. */
export async function checkFreshness(verdict: Verdict): Promise<Freshness> {
  if (isRunning(verdict)) return { fresh: true };
  const cause = await findStaleness(verdict).catch((error) => `the files cannot be compared: ${errorMessage(error)}`);
  if (cause !== verdict.stale) markVerdict(verdict, { stale: cause });
  return cause === undefined ? { fresh: true } : { fresh: false, cause };
}

async function findStaleness(verdict: Verdict): Promise<string | undefined> {
  const { root, tree, stamp, files, carried } = verdict;
  if (tree === undefined) {
    return stamp === stampFiles(root, [...files, ...carried]) ? undefined : 'a file was edited afterwards';
  }
  const checkout = findCheckout(root);
  const present = await takeSnapshot(checkout);
  if (present === tree) return findPartialCommit(checkout, verdict, present);
  return `${nameSome(listPaths(await diffSnapshots(checkout, tree, present)))} changed afterwards`;
}

/** The checks ran on all of the working tree, so they say nothing of a commit that holds only some of it. */
async function findPartialCommit(
  checkout: Checkout,
  verdict: Verdict,
  present: SnapshotId,
): Promise<string | undefined> {
  const head = await readHead(checkout);
  if (head === undefined || head === verdict.head) return undefined;
  const own = new Set(listPaths([...verdict.files, ...verdict.carried]));
  const left = listPaths(await listUncommitted(checkout, present)).filter(
    (path) => own.has(path) || isSourcePath(path),
  );
  if (left.length === 0) return undefined;
  if (verdict.head !== undefined) {
    const args = ['diff-tree', '-r', '-z', '--name-only', '--relative', verdict.head, head];
    if (!splitOutput(await askRepository(checkout.root, args)).some((path) => own.has(path))) return undefined;
  }
  return `a partial commit left out ${nameSome(left)}`;
}

/** Nothing outside git, and before the first commit. */
export async function readHead({ root, git }: Checkout): Promise<string | undefined> {
  const output = git && (await askRepository(root, ['rev-parse', '--verify', '--quiet', 'HEAD'], { accepts: [1] }));
  return output?.toString().trim() || undefined;
}

/** Differs after any write to one of the files, even one that was taken back. */
export function stampFiles(root: string, files: readonly FileChange[]): string {
  const stats = listPaths(files).map((path) => lstatIfExists(join(root, path)));
  return shortHash(stats.map((each) => `${each?.ino}:${each?.size}:${each?.mtimeMs}`).join());
}

/** With both names of a renamed file. */
export function listPaths(files: readonly FileChange[]): string[] {
  return files.flatMap(({ path, renamedFrom }) => (renamedFrom === undefined ? [path] : [path, renamedFrom]));
}
