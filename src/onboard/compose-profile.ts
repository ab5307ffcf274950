import { stringify } from 'yaml';
import type { Stack } from './stacks/stack.ts';

export type FoundCommand = { readonly name: string; readonly command: string; readonly isCheck: boolean };

const HEADER = `# paqad runs the commands that "checks" names, from this folder, to judge a change.
# A check may also be written out: { name: web, command: cd web && npm test, paths: [web/**] }
# After editing, approve the commands with \`paqad join\`.
`;

/** The first stack's commands get the plain names. A build is slow and writes files, so it is a check only by choice. */
export function listCommands(stacks: readonly Stack[]): FoundCommand[] {
  const found: FoundCommand[] = [];
  for (const { ecosystem, commands } of stacks) {
    for (const [kind, command] of Object.entries(commands)) {
      const isTaken = found.some(({ name }) => name === kind);
      // A Makefile mostly wraps the commands that are already known.
      if (!command || (isTaken && ecosystem === 'make')) continue;
      found.push({ name: isTaken ? `${kind}_${ecosystem}` : kind, command, isCheck: kind !== 'build' });
    }
  }
  return found;
}

export function composeProfile(stacks: readonly Stack[], commands: readonly FoundCommand[]): string {
  const profile = {
    commands: Object.fromEntries(commands.map(({ name, command }) => [name, command])),
    ...(commands.length > 0 && { checks: commands.filter(({ isCheck }) => isCheck).map(({ name }) => name) }),
    stack_profile: {
      frameworks: stacks.flatMap(({ frameworks = [] }) => frameworks),
      toolchains: stacks.map(({ ecosystem, tool }) => ({ ecosystem, package_manager: tool })),
    },
  };
  return HEADER + stringify(profile, { lineWidth: 0 });
}
