import { findCheckout } from '../../project/checkout.ts';
import type { Invocation } from '../../shell/analysis.ts';
import { parseOptions, type OptionSpec, type ParsedOptions } from '../../shell/options.ts';
import { statIfExists } from '../../state/files.ts';
import type { Scene } from '../scene.ts';

/** One git command, with its options read. */
export type GitCall = ParsedOptions & { readonly name: string; readonly invocation: Invocation };

export type GitScene = Scene & { readonly call: GitCall; readonly before: readonly GitCall[] };

/** A command whose repository is known. */
export type RepositoryScene = GitScene & { readonly cwd: string; readonly topLevel: string; readonly branch: string };

const MESSAGE = '-m --message -F --file';
const OPTIONS: Readonly<Record<string, OptionSpec>> = {
  checkout: { valued: '-b -B --orphan --conflict --pathspec-from-file' },
  switch: { valued: '-c -C --create --force-create --orphan', flags: '--force' },
  restore: { valued: '-s --source --pathspec-from-file' },
  clean: { valued: '-e --exclude' },
  push: { valued: '-o --push-option --repo --receive-pack --exec', flags: '--force' },
  commit: {
    valued: `${MESSAGE} -c -C -t --author --date --trailer --fixup --squash --reuse-message`,
    attached: '-S -u',
  },
  merge: { valued: `${MESSAGE} -s -X` },
  tag: { valued: MESSAGE },
  stash: { valued: MESSAGE },
  rebase: { valued: '-x --exec --onto' },
  'update-ref': { valued: '-m' },
};

/** Each command of a line looks back at all the earlier ones. */
const calls = new WeakMap<Invocation, GitCall>();

export function readGitCall(invocation: Invocation): GitCall {
  const [name = '', ...args] = invocation.args;
  const call = calls.get(invocation) ?? { ...parseOptions(args, OPTIONS[name]), name, invocation };
  calls.set(invocation, call);
  return call;
}

/** Nothing when the repository cannot be looked at: it is elsewhere, unnamed, or not there yet. */
export function locateRepository(scene: GitScene): RepositoryScene | undefined {
  const { cwd, globalArgs = [], env = {} } = scene.invocation;
  const isRedirected =
    globalArgs.some((arg) => /^--(?:git-dir|work-tree)/.test(arg)) || 'GIT_DIR' in env || 'GIT_WORK_TREE' in env;
  const git = cwd === undefined || isRedirected || !statIfExists(cwd) ? undefined : findCheckout(cwd).git;
  return cwd === undefined || !git ? undefined : { ...scene, cwd, topLevel: git.topLevel, branch: git.branch };
}

/** Some word is only known when the command runs. */
export function hasUnknownWords({ dynamic, via = [] }: Invocation): boolean {
  return dynamic || via.includes('xargs');
}
