import { execa } from 'execa';
import { onExit } from 'signal-exit';
import { endGroup, endTree } from './end-tree.ts';
import { keepOutput } from './kept-output.ts';

const DEFAULT_KEPT_CHARACTERS = 64_000;
// A daemon that the command started may hold its pipes open for ever.
const PIPE_GRACE_MS = 1000;

export type BoundedRun = {
  /** A line for the shell, or a program and its arguments. */
  readonly command: string | readonly [program: string, ...args: string[]];
  readonly cwd: string;
  /** The whole environment: nothing is inherited. */
  readonly env: NodeJS.ProcessEnv;
  readonly stdin?: string;
  readonly timeoutMs: number;
  /** How much of each output is kept, half from its start and half from its end. */
  readonly keptCharacters?: number;
  readonly onOutput?: (text: string, stream: 'stdout' | 'stderr') => void;
  readonly cancelSignal?: AbortSignal;
};

export type BoundedResult = {
  readonly ending: 'exited' | 'signalled' | 'timed-out' | 'cancelled' | 'not-started';
  readonly exitCode?: number;
  /** The signal's name, or why the program did not start. */
  readonly cause?: string;
  readonly stdout: string;
  readonly stderr: string;
  /** Both, in the order in which they arrived. */
  readonly output: string;
  readonly isStdoutCut: boolean;
  readonly durationMs: number;
};

/** Runs a command within a time and an amount of output, and leaves none of its processes behind. A failure is a result. */
export async function runBounded(run: BoundedRun): Promise<BoundedResult> {
  const { command, cwd, env, stdin = '', cancelSignal, keptCharacters = DEFAULT_KEPT_CHARACTERS } = run;
  const [program, ...args] = typeof command === 'string' ? [command] : command;
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    shell: typeof command === 'string',
    input: stdin,
    detached: process.platform !== 'win32',
    buffer: false,
    reject: false,
  });

  const kept = { stdout: keepOutput(keptCharacters), stderr: keepOutput(keptCharacters) };
  const output = keepOutput(keptCharacters);
  for (const stream of ['stdout', 'stderr'] as const) {
    const decoder = new TextDecoder();
    child[stream].on('data', (chunk: Uint8Array) => {
      const text = decoder.decode(chunk, { stream: true });
      kept[stream].add(text);
      output.add(text);
      run.onOutput?.(text, stream);
    });
  }

  let stoppedAs: 'timed-out' | 'cancelled' | undefined;
  const stop = (ending: typeof stoppedAs): void => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    stoppedAs ??= ending;
    endTree(child.pid);
  };
  const cancel = (): void => stop('cancelled');
  const timers = [setTimeout(() => stop('timed-out'), Math.min(run.timeoutMs, 2 ** 31 - 1))];
  const forgetExit = onExit(cancel);
  cancelSignal?.addEventListener('abort', cancel);
  if (cancelSignal?.aborted) cancel();
  child.once('exit', () => {
    if (child.pid !== undefined) endGroup(child.pid);
    timers.push(setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), PIPE_GRACE_MS));
  });

  const result = await child;
  timers.forEach(clearTimeout);
  forgetExit();
  cancelSignal?.removeEventListener('abort', cancel);
  return {
    ending: child.pid === undefined ? 'not-started' : (stoppedAs ?? (child.signalCode ? 'signalled' : 'exited')),
    exitCode: child.pid === undefined ? undefined : (child.exitCode ?? undefined),
    cause: child.pid === undefined ? result.originalMessage : (child.signalCode ?? undefined),
    stdout: kept.stdout.read(),
    stderr: kept.stderr.read(),
    output: output.read(),
    isStdoutCut: kept.stdout.isCut(),
    durationMs: result.durationMs,
  };
}
