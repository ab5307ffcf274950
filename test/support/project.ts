import { execaSync } from 'execa';
import { Folder, type Files } from './folder.ts';
import type { RunOptions, RunResult, World } from './world.ts';

// Given on each call, so that the world itself stays without a git identity.
const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

/** A checkout in a world, or a folder inside one. */
export class Project extends Folder {
  readonly world: World;

  constructor(world: World, root: string) {
    super(root);
    this.world = world;
  }

  git(...args: string[]): string {
    return execaSync('git', [...IDENTITY, ...args], { cwd: this.root, env: this.world.env(), extendEnv: false }).stdout;
  }

  /** Writes `files`, then commits everything in the tree. */
  commit(files: Files = {}, message = 'Change files'): void {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', message);
  }

  /** A linked worktree on a new branch, beside this checkout. */
  worktree(branch: string, root = `${this.root}-${branch.replaceAll('/', '-')}`): Project {
    this.git('worktree', 'add', '-b', branch, root);
    return new Project(this.world, root);
  }

  subfolder(name: string): Project {
    return new Project(this.world, this.path(name));
  }

  paqad(args: readonly string[], options?: RunOptions): Promise<RunResult> {
    return this.world.paqad(args, { cwd: this.root, ...options });
  }
}
