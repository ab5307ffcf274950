import { readChange } from '../stages/change.ts';
import { errorMessage } from '../text/format.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { findPendingDecisions } from './findings/decisions.ts';
import { findBrokenRules, findUnloadedRules, RULE_SCRIPTS } from './findings/rules.ts';
import { findMissingStages, findReviewBlockers } from './findings/stages.ts';
import { listPaths } from './freshness.ts';
import { toInspectedFiles } from './inspected-files.ts';
import { INSPECTIONS, type InspectedFile } from './inspection.ts';
import type { Subject } from './subject.ts';
import { describeFinding, type VerdictItem } from './verdict.ts';

type Items = readonly VerdictItem[] | Promise<readonly VerdictItem[]>;

/** All that paqad looks at itself. Only rule scripts run any of the project's code. */
export async function gatherFindings(subject: Subject, { runsScripts = true } = {}): Promise<VerdictItem[]> {
  const { project, mode, author, files, carried, changeId } = subject;
  const change = changeId === undefined ? undefined : readChange(project.root, changeId);
  const all = toInspectedFiles(project, files, carried);
  const own = carried.length > 0 ? toInspectedFiles(project, files) : all;
  const look = (name: string, inspect: (some: readonly InspectedFile[]) => Items): Promise<readonly VerdictItem[]> =>
    attempt(name, async () => {
      const items = await inspect(all);
      if (!items.some(isFileFailure)) return items;
      const inTurn = own === all ? items : await inspect(own);
      return items.map((item) => (isFileFailure(item) ? blameFailure(subject, item, inTurn) : item));
    });
  const facts = { project, change, sessionKey: author?.key, isCi: mode === 'ci' };
  const found = await Promise.all([
    attempt('stages', () => [...findMissingStages(subject, change), ...findReviewBlockers(subject, change)]),
    attempt('decisions', () => findPendingDecisions(project.root)),
    attempt('rules', () => findUnloadedRules(subject)),
    runsScripts ? look(RULE_SCRIPTS, (some) => findBrokenRules(subject, some)) : [],
    ...Object.entries(INSPECTIONS).map(([name, inspect]) => look(name, (some) => inspect({ ...facts, files: some }))),
  ]);
  return found.flat();
}

function isFileFailure({ status, files }: VerdictItem): boolean {
  return status === 'fail' && files !== undefined;
}

/** `inTurn` is what the same inspection finds in this turn's change alone. */
function blameFailure({ files }: Subject, item: VerdictItem, inTurn: readonly VerdictItem[]): VerdictItem {
  const fresh = inTurn
    .filter((other) => other.name === item.name && isFileFailure(other))
    .flatMap((other) => other.files ?? [])
    .filter((path) => item.files?.includes(path));
  if (fresh.length === 0) return { ...item, origin: 'before', fixable: false };
  const isOwn = listPaths(files.filter(({ blame }) => blame === 'session')).some((path) => fresh.includes(path));
  return { ...item, fixable: item.fixable && isOwn };
}

async function attempt(name: string, find: () => Items): Promise<readonly VerdictItem[]> {
  try {
    return await find();
  } catch (error) {
    return [describeFinding(name, 'inconclusive', `could not be checked: ${maskSecrets(errorMessage(error))}`)];
  }
}
