import type { CommandFacts, RuledOutcome } from '../guard/gate.ts';
import type { Project } from '../project/project.ts';
import type { Migration } from './migration.ts';

/** An outcome, and the migrations that its card shows in full. */
export type MigrationOutcome = RuledOutcome & {
  readonly shows?: { readonly project: Project; readonly migrations: readonly Migration[] };
};

/** Stops a command that would apply a migration which no person has reviewed. */
export async function guardMigrations(facts: CommandFacts): Promise<MigrationOutcome[]> {
  const { shell, project, projectAt } = facts;
  const runsPrograms = shell.effects.some(({ kind }) => kind === 'unknown' || kind === 'outward');
  if (!runsPrograms || project.enforcement === 'off') return [];
  const isGuarded = (folder = project.root): boolean => projectAt(folder).enforcement === 'full';
  if (project.enforcement !== 'full' && !shell.invocations.some(({ cwd }) => isGuarded(cwd))) return [];
  const runs = await (await import('./runs.ts')).findRuns(shell, project.root);
  return runs.length === 0 ? [] : (await import('./outcomes.ts')).judgeRuns(facts, runs);
}
