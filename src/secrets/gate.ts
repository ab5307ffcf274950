import { dirname } from 'node:path';
import type { CommandFacts, RuledOutcome } from '../guard/gate.ts';
import { displayPath } from '../project/checkout.ts';
import { joinFirst } from '../text/format.ts';
import { isKeyFile } from './key-files.ts';
import { listShellReads, type Read } from './reads.ts';

export async function guardSecrets(facts: CommandFacts): Promise<RuledOutcome[]> {
  const reads = guardReads(listShellReads(facts.shell), facts);
  const commits = facts.shell.invocations.filter(
    ({ program, args, remote }) => program === 'git' && args[0] === 'commit' && !remote,
  );
  if (commits.length === 0 || facts.project.enforcement === 'off') return reads;
  return [...reads, ...(await (await import('./commit-gate.ts')).guardCommits(facts, commits))];
}

/** An onboarded checkout's keys are also kept from an agent that works from elsewhere. */
export function guardReads(
  reads: readonly Read[],
  { project, projectAt }: Pick<CommandFacts, 'project' | 'projectAt'>,
): RuledOutcome[] {
  if (project.enforcement === 'off') return [];
  const keys = reads.filter(
    ({ path }) =>
      isKeyFile(path) && (project.enforcement === 'full' || projectAt(dirname(path)).enforcement === 'full'),
  );
  if (keys.length === 0) return [];
  const names = [...new Set(keys.map(({ path }) => nameFile(project.root, path)))];
  const listed = joinFirst(names, 5);
  return [
    {
      kind: 'ask',
      card: 'guard',
      gate: 'secrets',
      rule: 'secrets.read',
      reason: `Reads ${listed}, which may hold secrets.`,
      ranges: keys.flatMap(({ range }) => range ?? []),
    },
  ];
}

function nameFile(root: string, path: string): string {
  try {
    return displayPath(root, path);
  } catch {
    return path;
  }
}
