import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { isRunning, killIfRunning, killTree } from '../processes.ts';
import { waitUntil } from '../wait-until.ts';
import type { Command, RunResult, World } from '../world.ts';

type Job = { command: Command; cwd: string; env: Record<string, string>; input: string };
type Hook = { pid?: number; finish: (result: RunResult) => void };

/** The test's end of `stand-in-host.mjs`. */
export class HostProcess {
  readonly pid: number;
  readonly #child: ChildProcess;
  readonly #exited: Promise<unknown>;
  readonly #hooks = new Map<number, Hook>();
  #lastId = 0;

  constructor(world: World) {
    const program = fileURLToPath(new URL('stand-in-host.mjs', import.meta.url));
    this.#child = fork(program, { env: world.env(), execArgv: [], detached: true });
    this.pid = this.#child.pid!;
    this.#exited = once(this.#child, 'exit');
    this.#child.on('message', ({ id, pid, result }: { id: number; pid?: number; result?: RunResult }) => {
      const hook = this.#hooks.get(id)!;
      if (result) hook.finish(result);
      else hook.pid = pid;
    });
    world.onClose(() => {
      if (this.#child.connected) killTree(this.pid);
      else if (this.#hooks.size > 0) killIfRunning(-this.pid);
      return this.#exited;
    });
  }

  runHook(job: Job): Promise<RunResult> {
    if (!this.#child.connected) throw new Error('This session has been killed.');
    const id = ++this.#lastId;
    this.#child.send({ id, ...job });
    return new Promise<RunResult>((finish) => this.#hooks.set(id, { finish })).finally(() => this.#hooks.delete(id));
  }

  signalHooks(signal: NodeJS.Signals): void {
    for (const { pid } of this.#hooks.values()) if (pid && isRunning(pid)) process.kill(pid, signal);
  }

  /** Waiting hooks are orphaned, as with a real host. Each yields an empty result once it has ended. */
  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#exited;
    for (const { pid, finish } of this.#hooks.values()) {
      const explain = (): string => `the hook ${pid} outlived its host`;
      void waitUntil(() => !pid || !isRunning(pid), explain, Infinity).then(() => finish({ stdout: '', stderr: '' }));
    }
  }
}
