import type { Project } from '../project/project.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { uniqueId } from '../text/short-hash.ts';
import { closeIfCommitted } from './close-change.ts';
import { describeItem } from './describe.ts';
import { OTHER_BRANCH, STASH } from './findings/commits.ts';
import { RULE_SCRIPTS } from './findings/rules.ts';
import { checkFreshness } from './freshness.ts';
import { gatherFindings } from './gather-findings.ts';
import { logVerdict } from './log-verdict.ts';
import { markVerdict, saveVerdict } from './records.ts';
import { CHANGED_FILES, COMMIT, decideWord, OPEN_WORK, type Verdict, type VerdictItem } from './verdict.ts';

/** The findings that come from a run, and not from looking at the change. */
const FROM_RUN = new Set([
  RULE_SCRIPTS,
  CHANGED_FILES,
  OPEN_WORK,
  'checks',
  'artefacts',
  COMMIT,
  OTHER_BRANCH,
  STASH,
  'run',
]);

/**
 * For a turn that changed no file, but recorded a review, committed or saw a decision answered: the same results, with
 * the findings read again. Nothing is run. Gives the new verdict, if it differs.
 */
export async function refreshVerdict(
  project: Project,
  verdict: Verdict,
  message: string,
): Promise<Verdict | undefined> {
  const { root, session, tree, before, stamp, head, branch, ref, work, carried, startedAt } = verdict;
  markVerdict(verdict, { refreshedAt: Date.now() });
  if (!(await checkFreshness(verdict)).fresh) return undefined;
  const dirty = tree && new Set((await listUncommitted(project, tree)).map(({ path }) => path));
  const files = verdict.files.map((file) => ({ ...file, uncommitted: !dirty || dirty.has(file.path) }));
  const isCommitted = files.length > 0 && !files.some(({ uncommitted }) => uncommitted);
  const subject = {
    project,
    mode: 'turn',
    author: session,
    tree,
    files,
    carried,
    changeId: work?.id,
    notes: [],
  } as const;
  const kept = verdict.items.filter(
    ({ kind, name }) => kind === 'check' || (FROM_RUN.has(name) && !(isCommitted && name === COMMIT)),
  );
  const items = [...kept, ...(await gatherFindings(subject, { runsScripts: false }))];
  if (spell(items) === spell(verdict.items)) return undefined;

  const same = { root, session, tree, before, stamp, head, branch, ref, work, files, carried, startedAt };
  const next = { ...same, id: uniqueId(), word: decideWord(items), items, message, finishedAt: Date.now() };
  logVerdict(next);
  await closeIfCommitted(next);
  saveVerdict({ ...next, finishedAt: Date.now() });
  return next;
}

function spell(items: readonly VerdictItem[]): string {
  return items
    .map((item) => item.status + describeItem({ ...item, origin: undefined }))
    .sort()
    .join('\n');
}
