import { spawn } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { storePath, type Store } from './store.ts';

const TIMEOUT_MS = 50_000;

export type GitRun = {
  readonly input?: string | Uint8Array;
  readonly index?: string;
  /** Another folder to take as the working tree. */
  readonly top?: string;
  /** Exit codes besides 0 that are an answer. */
  readonly accepts?: readonly number[];
};

/** Reads from the store, which borrows the content of committed files from the user's repository. */
export function readStore(store: Store, args: readonly string[], run: GitRun = {}): Promise<Buffer> {
  const borrowed = store.git && join(store.git.commonDir, 'objects');
  const quoted = borrowed?.includes(delimiter) ? JSON.stringify(borrowed) : borrowed;
  return startGit(
    args,
    run.top ?? store.top,
    { ...isolate(store, run), GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted },
    run,
  );
}

/** Borrows nothing, because git renews the time stamp of a borrowed object that it would have written. */
export function writeStore(store: Store, args: readonly string[], run: GitRun = {}): Promise<Buffer> {
  return startGit(args, run.top ?? store.top, isolate(store, run), run);
}

/** Only for commands that never open a working file, so that no filter of the repository can run. */
export function askRepository(folder: string, args: readonly string[], run: GitRun = {}): Promise<Buffer> {
  const env = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  return startGit(['-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null', ...args], folder, env, run);
}

/** The entries of `-z` output. With `latin1`, a name that is not UTF-8 survives the way back to git. */
export function splitOutput(output: Buffer, encoding: 'utf8' | 'latin1' = 'utf8'): string[] {
  return output.toString(encoding).split('\0').filter(Boolean);
}

export function joinInput(entries: readonly string[], encoding: 'utf8' | 'latin1' = 'utf8'): Buffer {
  return Buffer.from(entries.map((entry) => `${entry}\0`).join(''), encoding);
}

/** The store has its own settings only, so nothing that the user's or the repository's name can run or convert. */
function isolate(store: Store, { index, top }: GitRun): NodeJS.ProcessEnv {
  return {
    GIT_DIR: storePath(store, 'git'),
    GIT_WORK_TREE: top ?? store.top,
    GIT_INDEX_FILE: index ?? storePath(store, 'no-index'),
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
  };
}

/** Without execa, which takes longer to load than a snapshot of a small repository takes. */
function startGit(args: readonly string[], cwd: string, env: NodeJS.ProcessEnv, run: GitRun): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  const child = spawn('git', args, {
    cwd,
    env: { ...Object.fromEntries(inherited), LC_ALL: 'C', ...env },
    windowsHide: true,
  });
  const timer = setTimeout(() => child.kill(), TIMEOUT_MS);
  const [output, errors]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
  // Git's exit code tells why it stopped reading.
  child.stdin.on('error', () => {}).end(run.input);
  return new Promise<Buffer>((resolve, reject) => {
    child.on('error', (error) => reject(new Error(`git could not be started in ${cwd}: ${error.message}`)));
    child.on('close', (code) => {
      if (code === 0 || (code !== null && run.accepts?.includes(code))) return resolve(Buffer.concat(output));
      const said = Buffer.concat(errors).toString().trim().split('\n').slice(-2).join(' ');
      reject(new Error(child.killed ? `git took more than ${TIMEOUT_MS / 1000} seconds` : `git failed: ${said}`));
    });
  }).finally(() => clearTimeout(timer));
}
