import { openProject } from '../project/project.ts';
import { diffSnapshots } from '../snapshots/diff-snapshots.ts';
import { takeSnapshot } from '../snapshots/take-snapshot.ts';
import { nameSome } from '../verify/describe.ts';
import { checkFreshness, listPaths } from '../verify/freshness.ts';
import type { VerdictEntry } from '../verify/log-verdict.ts';
import { listVerdicts } from '../verify/records.ts';
import { decideWord, SAFE } from '../verify/verdict.ts';
import { describeEvidence, findLastVerdict } from './evidence.ts';
import { filterLedger, type LedgerFilter } from './filter.ts';
import { readLedger, type LedgerRow } from './ledger.ts';

export function readLog(folder: string, filter: LedgerFilter): { root: string; rows: LedgerRow[] } {
  const { root, onboarded } = openProject(folder);
  if (!onboarded) throw new Error(`${root} does not use paqad, so it has no ledger. Run \`paqad onboard\` there.`);
  return { root, rows: filterLedger(readLedger(root), filter) };
}

/** For the change that the latest of the rows belongs to. */
export async function composeEvidence(root: string, rows: readonly LedgerRow[]): Promise<string> {
  const id = rows.findLast(({ change }) => change)?.change;
  if (id === undefined) {
    const hasChanges = readLedger(root).some(({ change }) => change);
    throw new Error(
      hasChanges
        ? 'The ledger has no such change. `paqad log --type change-open` lists them.'
        : 'The ledger has no change yet. One opens when an agent, or `paqad stage`, records a stage.',
    );
  }
  const row = findLastVerdict(root, id);
  return describeEvidence(root, id, findDenial(root, id, row) ?? (await findStaleness(root, row?.tree)));
}

/** An agent can add a row, but not the verdict that paqad keeps for itself. */
function findDenial(root: string, id: string, row: VerdictEntry | undefined): string | undefined {
  if (row?.word !== SAFE || (row.source === 'command' && row.tree !== undefined)) return undefined;
  const stored = listVerdicts(root).findLast(({ work, finishedAt }) => work?.id === id && finishedAt);
  const word = stored ? decideWord(stored.items) : SAFE;
  return word === SAFE ? undefined : `the ledger shows a pass, but paqad's own record says ${word}`;
}

/** A pull request must not quote a pass that was given to other files. */
async function findStaleness(root: string, tree: string | undefined): Promise<string | undefined> {
  if (tree === undefined) return undefined;
  const stored = listVerdicts(root).findLast((verdict) => verdict.tree === tree && verdict.finishedAt);
  if (stored) return checkFreshness(stored).then((freshness) => (freshness.fresh ? undefined : freshness.cause));
  try {
    const checkout = openProject(root);
    const present = await takeSnapshot(checkout);
    if (present === tree) return undefined;
    return /^[\da-f]+$/.test(tree)
      ? `${nameSome(listPaths(await diffSnapshots(checkout, tree, present)))} changed afterwards`
      : 'its tree is unknown';
  } catch {
    return 'it cannot be compared with the files as they are now';
  }
}
