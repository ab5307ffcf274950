import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { errorCode } from '../../src/state/files.ts';
import { Folder, type Files } from './folder.ts';
import { killTree } from './processes.ts';
import { Project } from './project.ts';
import { waitUntil } from './wait-until.ts';

/** Added to the world's environment; `undefined` removes a variable. */
export type Env = Readonly<Record<string, string | undefined>>;
export type Command = readonly [program: string, ...args: string[]];
export type RunOptions = { readonly cwd?: string; readonly env?: Env; readonly input?: string | Uint8Array };
export type RunResult = { readonly exitCode?: number; readonly stdout: string; readonly stderr: string };
export type WorldOptions = { readonly homeName?: string; readonly env?: Env };

export const BUNDLE = fileURLToPath(new URL('../../dist/paqad.cjs', import.meta.url));

/** A world that is closed when the current test finishes. */
export function createWorld(options?: WorldOptions): World {
  const world = new World(options);
  onTestFinished(() => world.close());
  return world;
}

export function paqadCommand(...args: readonly string[]): Command {
  if (!existsSync(BUNDLE)) throw new Error(`${BUNDLE} is missing: run "npm run build" first.`);
  return [process.execPath, BUNDLE, ...args];
}

/** A scratch folder with its own home and environment, which share nothing with the person who runs the tests. */
export class World extends Folder {
  readonly home: Folder;
  readonly #env: Env;
  readonly #cleanups: (() => unknown)[] = [];

  constructor({ homeName = 'home', env }: WorldOptions = {}) {
    super(realpathSync(mkdtempSync(join(tmpdir(), 'paqad-'))));
    this.home = new Folder(this.path(homeName));
    this.#env = {
      PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: this.home.root,
      TMPDIR: new Folder(this.path('tmp')).root,
      LANG: 'C.UTF-8',
      GIT_CONFIG_NOSYSTEM: '1',
      ...env,
    };
  }

  env(extra?: Env): Record<string, string> {
    const entries = Object.entries({ ...this.#env, ...extra });
    return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
  }

  /** A git repository on branch `main`, with `files` in its first commit. */
  project(name = 'shop', files: Files = { 'README.md': `# ${name}\n` }): Project {
    const project = new Project(this, this.path(name));
    project.git('init', '--initial-branch=main');
    project.commit(files, 'Start');
    return project;
  }

  /** Runs the built CLI to its end. A failure is a result, not an exception. */
  paqad(args: readonly string[], options?: RunOptions): Promise<RunResult> {
    return this.run(paqadCommand(...args), options);
  }

  async run([program, ...args]: Command, { cwd = this.root, env, input = '' }: RunOptions = {}): Promise<RunResult> {
    const child = execa(program, args, {
      cwd,
      input,
      env: this.env(env),
      extendEnv: false,
      detached: true,
      reject: false,
    });
    let running = true;
    this.onClose(() => running && child.pid && killTree(child.pid));
    const result = await child;
    running = false;
    if (child.pid === undefined) throw new Error(result.message);
    return { exitCode: result.exitCode, stdout: result.stdout, stderr: result.stderr };
  }

  /** Cleanups run last first, before the folder is removed. */
  onClose(cleanup: () => unknown): void {
    this.#cleanups.unshift(cleanup);
  }

  async close(): Promise<void> {
    for (const cleanup of this.#cleanups.splice(0)) await cleanup();
    await waitUntil(
      () => this.#tryToRemove(),
      () => `something still writes in ${this.root}`,
    );
  }

  /** A hook whose host has exited may still be writing its last files. */
  #tryToRemove(): boolean {
    try {
      this.remove('.');
      return true;
    } catch (error) {
      if (errorCode(error) === 'ENOTEMPTY') return false;
      throw error;
    }
  }
}
