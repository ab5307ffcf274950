import { join } from 'node:path';
import { escalate } from '../gates/outcome.ts';
import type { CommandFacts } from '../guard/gate.ts';
import { shortenList } from '../guard/scene.ts';
import { pathInside } from '../project/checkout.ts';
import type { Project } from '../project/project.ts';
import { listCheckoutFiles } from '../secrets/list-files.ts';
import { statIfExists } from '../state/files.ts';
import { errorMessage, plural } from '../text/format.ts';
import { awaitsReview, isBlocked, listChangedFiles, listChangedMigrations } from './changed.ts';
import type { MigrationOutcome } from './gate.ts';
import { listLines } from './listing.ts';
import { describeRisks, nameExactly, type Migration } from './migration.ts';
import { isMigration, isPrismaSchema } from './paths.ts';
import { isReviewed } from './reviews.ts';
import type { Run } from './runs.ts';

const GATE = 'migrations';
/** More is left to each migration's own card. */
const MAX_SHOWN_CHARACTERS = 200_000;

export async function judgeRuns(facts: CommandFacts, runs: readonly Run[]): Promise<MigrationOutcome[]> {
  const byProject = new Map<Project, Run[]>();
  for (const run of runs) {
    const own = run.cwd === undefined ? facts.project : facts.projectAt(run.cwd);
    const project = [own, facts.project].find(({ enforcement }) => enforcement === 'full');
    if (project) byProject.set(project, [...(byProject.get(project) ?? []), run]);
  }
  const outcomes: MigrationOutcome[] = [];
  for (const [project, own] of byProject) {
    // The hook lets a call through when a gate throws.
    const found = await judgeInProject(project, own).catch((error: unknown): MigrationOutcome[] => {
      const reason = `Runs migrations that could not be checked: ${errorMessage(error).split('\n').at(-1)}`;
      return [{ kind: 'ask', card: 'guard', gate: GATE, rule: 'migrations.unknown', reason }];
    });
    outcomes.push(
      ...found.map((outcome) => ({ ...outcome, root: project.root, ranges: own.map(({ range }) => range) })),
    );
  }
  return outcomes;
}

async function judgeInProject(project: Project, runs: readonly Run[]): Promise<MigrationOutcome[]> {
  const { root, settings } = project;
  if (settings.require_db_review_for_migrations || settings.escalate_risky_migrations !== 'warn') {
    const remedy = await findUnwritten(project, runs);
    const reason = `This would write a migration and run it before a person can review it. ${remedy}`;
    if (remedy) return [{ kind: 'refuse', gate: GATE, rule: 'migrations.unwritten', reason }];
  }
  const fed = runs.flatMap(({ files }) => (files instanceof RegExp ? [] : files));
  const named = fed.flatMap((path) => pathInside(root, path) ?? []);
  const applied = (await listChangedMigrations(project, named)).filter(
    ({ path }) => named.includes(path) || runs.some(({ files }) => files instanceof RegExp && files.test(path)),
  );
  const waiting = applied.filter((migration) => awaitsReview(project, migration));
  if (waiting.length > 0) return [await askForReview(project, waiting)];
  const risks = shortenList(applied.filter((migration) => !isReviewed(project, migration)).flatMap(describeRisks));
  const reason = `Runs a migration with risky statements:\n${risks.join('\n')}`;
  return risks.length === 0 ? [] : [{ kind: 'warn', gate: GATE, rule: 'migrations.risky', reason }];
}

/** What to do instead, when the migration that would run does not exist yet. */
async function findUnwritten(project: Project, runs: readonly Run[]): Promise<string | undefined> {
  if (runs.some(({ followsWrite }) => followsWrite)) return 'Write it first, then run it in a command of its own.';
  const schemas = runs.some(({ generates }) => generates) ? await listChangedFiles(project, isPrismaSchema) : [];
  if (schemas.length === 0) return undefined;
  const changedAt = (path: string): number => statIfExists(join(project.root, path))?.mtimeMs ?? 0;
  const newest = Math.max(0, ...(await listCheckoutFiles(project)).filter(isMigration).map(changedAt));
  return schemas.some(({ path }) => changedAt(path) > newest)
    ? 'Run it with --create-only first, then again without. If no migration is missing, use `prisma migrate deploy`.'
    : undefined;
}

async function askForReview(project: Project, migrations: readonly Migration[]): Promise<MigrationOutcome> {
  const base = { gate: GATE, rule: 'migrations.unreviewed' };
  const names = shortenList(migrations.map(({ path }) => path)).join(', ');
  const risky = migrations.flatMap(({ risks }) => risks).length;
  const reason = `Runs ${plural(migrations.length, 'migration')} that no person has reviewed${risky > 0 ? `, with ${plural(risky, 'risky statement')}` : ''}: ${names}.`;
  if (migrations.reduce((sum, { text }) => sum + text.length, 0) > MAX_SHOWN_CHARACTERS) {
    return {
      ...base,
      kind: 'refuse',
      reason: `${reason} Ask the user to review them in \`paqad tui\`, then try again.`,
    };
  }
  const details = ['Allowing this here is the review.', ...(await Promise.all(migrations.map(spellOut))).flat()];
  const level = migrations.some((migration) => isBlocked(project, migration)) ? 'block' : 'require_approval';
  return { ...escalate(level, { ...base, reason, details }), rule: base.rule, shows: { project, migrations } };
}

async function spellOut(migration: Migration): Promise<string[]> {
  const lines = await listLines(migration);
  const width = String(lines.length).length;
  return [
    '',
    nameExactly(migration),
    ...lines.flatMap(({ number, text, isRisky, notes }) => [
      `${isRisky ? '!' : ' '} ${String(number).padStart(width)} ${text}`,
      ...notes.map((note) => `! ${' '.repeat(width)} ^ Risky: ${note}`),
    ]),
  ];
}
