import { vi } from 'vitest';
import { stringify } from 'yaml';
import { FRAMEWORK_FOLDER } from '../../src/entry/framework-text.ts';
import { findCheckout } from '../../src/project/checkout.ts';
import { approve, listRunnable } from '../../src/trust/approved.ts';
import type { ProjectCheck } from '../../src/trust/profile.ts';
import type { Files } from './folder.ts';
import type { Project } from './project.ts';
import type { World } from './world.ts';

export type OnboardedOptions = {
  readonly name?: string;
  readonly files?: Files;
  /** Commands by name, such as `{ test: 'node --test' }`, or whole checks. */
  readonly checks?: Readonly<Record<string, string>> | readonly ProjectCheck[];
  /** Team settings. */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
};

/** A committed, onboarded and approved project. Quicker than `paqad onboard`, as it has no hooks or entry files. */
export function onboardedProject(world: World, options: OnboardedOptions = {}): Promise<Project> {
  const { name = 'shop', files, checks = {}, config = {} } = options;
  const profile = Array.isArray(checks) ? { checks } : { commands: checks, checks: Object.keys(checks) };
  const project = world.project(name, {
    'README.md': `# ${name}\n`,
    '.paqad/framework-path.txt': `${FRAMEWORK_FOLDER}\n`,
    '.paqad/.gitignore': '.config\ndecisions/pending/\ndecisions/audit.jsonl\nledger/\n',
    '.paqad/project-profile.yaml': stringify(profile),
    '.paqad/configs/.config.policy': Object.entries(config)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(''),
    ...files,
  });
  approveProject(project);
  return Promise.resolve(project);
}

/** Approves the project's checks and rule scripts as they are now, for the world's user. */
export function approveProject({ root, world }: Project): void {
  const { HOME } = process.env;
  vi.stubEnv('HOME', world.home.root);
  try {
    approve(findCheckout(root), listRunnable(root));
  } finally {
    vi.stubEnv('HOME', HOME);
  }
}
