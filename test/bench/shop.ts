import { findCheckout } from '../../src/project/checkout.ts';
import { approve, listRunnable } from '../../src/trust/approved.ts';
import type { Files } from '../support/folder.ts';
import type { Project } from '../support/project.ts';
import { inHome } from '../support/stored-verdicts.ts';
import type { World } from '../support/world.ts';
import type { Timing } from './compare.ts';
import { timeCommand } from './time-command.ts';

/** An onboarded project with one approved check, which does nothing. */
export async function openShop(world: World, name = 'shop', files: Files = {}): Promise<Project> {
  const project = world.project(name, {
    '.paqad/framework-path.txt': '~/.local/state/paqad/framework\n',
    '.paqad/.gitignore': '.config\ndecisions/pending/\ndecisions/audit.jsonl\nledger/\n',
    '.paqad/project-profile.yaml': "commands:\n  test: 'true'\nchecks: [test]\n",
    'src/cart.ts': 'export const price = 1;\n',
    ...files,
  });
  await inHome(project, () => approve(findCheckout(project.root), listRunnable(project.root)));
  return project;
}

export function timeEmptyScript(project: Project): Timing {
  project.world.write({ 'empty.cjs': '' });
  return timeCommand(`exec "${process.execPath}" "${project.world.path('empty.cjs')}"`, '', project);
}
