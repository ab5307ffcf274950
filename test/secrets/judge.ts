import { onTestFinished, vi } from 'vitest';
import type { CommandFacts } from '../../src/guard/gate.ts';
import { openProject } from '../../src/project/project.ts';
import { analyzeCommand } from '../../src/shell/analyze.ts';
import type { Project } from '../support/index.ts';

/** What a gate is given for a command, with this process in the project's world. */
export function factsFor({ root, world }: Project, command: string): CommandFacts {
  vi.stubEnv('HOME', world.home.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const project = openProject(root);
  const projectAt = (folder: string) => (openProject(folder).root === root ? project : openProject(folder));
  return { command, shell: analyzeCommand(command, root), project, projectAt };
}
