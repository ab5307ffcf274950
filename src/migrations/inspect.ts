import { shortenList } from '../guard/scene.ts';
import { plural } from '../text/format.ts';
import type { InspectedChange } from '../verify/inspection.ts';
import type { VerdictItem } from '../verify/verdict.ts';
import { ensureBaseline } from './baseline.ts';
import { awaitsReview, listChangedMigrations } from './changed.ts';
import { describeRisks, REVIEW_ITEM, type Migration } from './migration.ts';
import { isMigration } from './paths.ts';
import { findRisks } from './risks.ts';

/** No item here is `fixable`: only a person can give a review. */
export async function inspectMigrations(change: InspectedChange): Promise<VerdictItem[]> {
  const { project, files, isCi } = change;
  const touched = files.filter(({ path, status }) => status !== 'deleted' && isMigration(path));
  if (isCi) {
    const read = touched.map(async (file) => ({
      ...file,
      risks: findRisks(file.path, (await file.readAfter()) ?? ''),
    }));
    const isRequired = touched.length > 0 && project.settings.require_db_review_for_migrations;
    const unchecked = { kind: 'finding', name: REVIEW_ITEM, status: 'warn', cause: 'not checked in CI' } as const;
    return [...(isRequired ? [unchecked] : []), ...reportRisks(change, await Promise.all(read))];
  }
  const paths = touched.map(({ path }) => path);
  // With a tool that has no hooks, this is paqad's first look at the repository.
  if (paths.length > 0 && project.onboarded) await ensureBaseline(project, paths);
  const changed = await listChangedMigrations(project);
  const waiting = changed.filter((migration) => awaitsReview(project, migration)).map(({ path }) => path);
  const own = changed.filter(({ path }) => paths.includes(path) || waiting.includes(path));
  return [...reportReview(change, waiting, own.length > 0), ...reportRisks(change, own)];
}

function reportReview({ project }: InspectedChange, waiting: readonly string[], hasAny: boolean): VerdictItem[] {
  const item = { kind: 'finding', name: REVIEW_ITEM } as const;
  if (waiting.length === 0) {
    return hasAny && project.settings.require_db_review_for_migrations ? [{ ...item, status: 'pass' }] : [];
  }
  const subject = waiting.length === 1 ? waiting[0] : plural(waiting.length, 'migration');
  const cause = `a person has to review ${subject} in \`paqad tui\``;
  return [{ ...item, status: 'fail', cause, output: shortenList(waiting).join('\n'), files: waiting }];
}

function reportRisks({ project }: InspectedChange, all: readonly Pick<Migration, 'path' | 'risks'>[]): VerdictItem[] {
  const risky = all.filter(({ risks }) => risks.length > 0);
  const found = risky.flatMap(describeRisks);
  if (found.length === 0) return [];
  return [
    {
      kind: 'finding',
      name: 'risky migration',
      status: project.settings.escalate_risky_migrations === 'block' ? 'fail' : 'warn',
      cause: found.length === 1 ? found[0] : plural(found.length, 'risky statement'),
      output: shortenList(found).join('\n'),
      files: risky.map(({ path }) => path),
    },
  ];
}
