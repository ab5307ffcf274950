import { execa } from 'execa';

export type GitOptions = {
  readonly input?: string | Uint8Array;
  /** Added to the environment, such as `GIT_INDEX_FILE`. */
  readonly env?: Readonly<Record<string, string>>;
  readonly timeoutMs?: number;
};

/** A repository's own settings can name programs. Looking at it must start none of them. */
const NO_PROGRAMS = ['-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null', '--no-pager'];

/** Inside a git hook these point at one repository, whatever the folder. */
const UNSET = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined, GIT_COMMON_DIR: undefined };

/** Git's output. Throws when it fails. This module loads execa, so a hook imports it lazily. */
export async function runGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  const { stdout } = await execa('git', [...NO_PROGRAMS, ...args], {
    cwd,
    input: options.input ?? '',
    timeout: options.timeoutMs ?? 10_000,
    // Without optional locks, a look never makes the agent's own git command fail on `index.lock`.
    env: { ...UNSET, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C', ...options.env },
  });
  return stdout;
}

/** Nothing when git fails, as it does for a name that does not exist. */
export function tryGit(cwd: string, args: readonly string[], options?: GitOptions): Promise<string | undefined> {
  return runGit(cwd, args, options).catch(() => undefined);
}

/** The entries of output that was asked for with `-z`. */
export function splitEntries(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
