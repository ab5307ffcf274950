import { stringify } from 'yaml';
import { USUAL_CHECKS } from '../trust/profile.ts';
import type { Stack } from './stacks/stack.ts';

export type FoundCommand = { readonly name: string; readonly command: string; readonly isCheck: boolean };

const HEADER = `# paqad judges a change with the test, lint and typecheck commands, run from the project's root.
# A "checks" list chooses others: checks: [test, build, { name: web, command: make web, paths: [web/**] }]
# After editing, approve the commands with \`paqad join\`.
`;

/** The first stack's commands get the plain names. A build is slow and writes files, so it is a check only by choice. */
export function listCommands(stacks: readonly Stack[]): FoundCommand[] {
  const found: FoundCommand[] = [];
  for (const { ecosystem, commands, folder } of stacks) {
    for (const [kind, command] of Object.entries(commands)) {
      const plainName = folder ? `${kind}_${folder}` : kind;
      const isTaken = found.some(({ name }) => name === plainName);
      // A Makefile mostly wraps the commands that are already known.
      if (!command || (isTaken && ecosystem === 'make')) continue;
      found.push({
        name: isTaken ? `${plainName}_${ecosystem}` : plainName,
        command: folder ? `cd ${folder} && ${command}` : command,
        isCheck: kind !== 'build',
      });
    }
  }
  return found;
}

export function composeProfile(stacks: readonly Stack[], commands: readonly FoundCommand[]): string {
  const isUsualChoice = commands.every(({ name, isCheck }) => isCheck === USUAL_CHECKS.some((usual) => usual === name));
  const profile = {
    commands: Object.fromEntries(commands.map(({ name, command }) => [name, command])),
    ...(!isUsualChoice && { checks: commands.filter(({ isCheck }) => isCheck).map(({ name }) => name) }),
    stack_profile: {
      frameworks: stacks.flatMap(({ frameworks = [] }) => frameworks),
      toolchains: stacks.map(({ ecosystem, tool }) => ({ ecosystem, package_manager: tool })),
    },
  };
  return HEADER + stringify(profile, { lineWidth: 0 });
}
