import type { Outcome } from '../gates/outcome.ts';
import type { Project } from '../project/project.ts';
import { isReadOnly, type ShellAnalysis } from '../shell/analysis.ts';
import type { IsRecoverable } from './scene.ts';

/** All that a gate needs in order to judge a command with no session behind it. */
export type CommandFacts = {
  readonly command: string;
  readonly shell: ShellAnalysis;
  readonly project: Project;
  readonly projectAt: (folder: string) => Project;
};

export type RuledOutcome = Outcome & { readonly rule?: string };

/** Stops what would lose work or data. The rule tables are loaded only for a command that changes something. */
export async function guardCommand(
  facts: CommandFacts,
  isRecoverable: IsRecoverable = () => false,
): Promise<RuledOutcome[]> {
  if (isReadOnly(facts.shell)) return [];
  const projects = listGuardedProjects(facts);
  if (projects.length === 0) return [];
  const { unparsed } = facts.shell;
  if (unparsed?.overLimit) {
    const reason = `This command cannot be checked: ${unparsed.cause}. Split it into simpler commands.`;
    return [{ kind: 'ask', card: 'guard', gate: 'guard', rule: 'limit.command', reason }];
  }
  return (await import('./outcomes.ts')).findOutcomes(facts, projects, isRecoverable);
}

/** An onboarded checkout is also guarded from an agent that works from elsewhere. */
function listGuardedProjects({ shell, project, projectAt }: CommandFacts): Project[] {
  if (project.enforcement === 'off' || project.enforcement === 'record') return [];
  const folders = new Set([
    ...shell.invocations.flatMap(({ cwd }) => cwd ?? []),
    ...shell.effects.flatMap((effect) => (effect.kind === 'delete' && effect.recursive ? effect.path : [])),
  ]);
  const reached = [...folders].flatMap((folder) => {
    try {
      const found = projectAt(folder);
      return found.enforcement === 'full' ? found : [];
    } catch {
      // A folder that cannot be looked at is no reason to leave the command unjudged.
      return [];
    }
  });
  return project.enforcement === 'inbox' ? reached : [project, ...reached];
}
