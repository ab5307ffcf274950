import { findCheckout } from '../project/checkout.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { diffSnapshots } from '../snapshots/diff-snapshots.ts';
import { takeSnapshot } from '../snapshots/take-snapshot.ts';
import { listTouchedRoots } from '../snapshots/track.ts';
import { closeChange, findOpenChange } from '../stages/open-change.ts';
import { checkFreshness, listPaths } from './freshness.ts';
import { markVerdict } from './records.ts';
import { decideWord, SAFE, type Verdict } from './verdict.ts';

/** For a verdict that git has been busy since: a partial commit makes it stale, and a whole one closes its change. */
export async function followCommit(verdict: Verdict): Promise<void> {
  const { root, session, tree } = verdict;
  markVerdict(verdict, { commitCheckedAt: Date.now() });
  await checkFreshness(verdict);
  if (tree === undefined || !mayClose(verdict)) return;
  const checkout = findCheckout(root);
  const present = await takeSnapshot(checkout);
  // What the session has edited since needs the stages of this change.
  if (present !== tree && listTouchedRoots(session.key).includes(root)) return;
  const own = new Set(listWorkPaths(verdict));
  if (listPaths(await diffSnapshots(checkout, tree, present)).some((path) => own.has(path))) return;
  await closeIfCommitted({ ...verdict, tree: present });
}

/** The verdict's tree must be the present one. */
export async function closeIfCommitted(verdict: Verdict): Promise<void> {
  const { root, session, tree, work, files } = verdict;
  if (tree === undefined || !work || !mayClose(verdict)) return;
  if (verdict.finishedAt === undefined && files.some(({ uncommitted }) => uncommitted)) return;
  const own = new Set(listWorkPaths(verdict));
  const isCommitted = !listPaths(await listUncommitted(findCheckout(root), tree)).some((path) => own.has(path));
  if (isCommitted) closeChange(root, work.id, 'committed with a passing verdict', session);
}

function mayClose({ root, session, work, items, waived }: Verdict): boolean {
  if (!work || work.files.length === 0 || decideWord(items, { waived }) !== SAFE) return false;
  return findOpenChange(root, session.key) === work.id;
}

function listWorkPaths({ files, work }: Verdict): string[] {
  return listPaths([...files, ...(work?.files ?? [])]);
}
