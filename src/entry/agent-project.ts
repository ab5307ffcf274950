import { resolve } from 'node:path';
import { openProject, type Project } from '../project/project.ts';
import { statIfExists } from '../state/files.ts';

/** The project of an agent's command, from its `--project-root` or its folder. */
export function openAgentProject(projectRoot = '.', advice = 'this command is not needed there'): Project {
  const folder = resolve(projectRoot);
  if (!statIfExists(folder)?.isDirectory()) throw new Error(`--project-root ${projectRoot} is not a folder.`);
  const project = openProject(folder);
  if (!project.onboarded) throw new Error(`${project.root} does not use paqad, so ${advice}.`);
  return project;
}
