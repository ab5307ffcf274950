import { randomUUID } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import type { Sandbox } from '../hosts/sandbox.ts';
import { runBounded, type BoundedResult, type BoundedRun } from '../processes/run-bounded.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { cleanEnvironment } from '../trust/environment.ts';
import { listFailureLines } from './failure-lines.ts';

const KEPT_CHARACTERS = 32_000;
const DENIED =
  /\b(?:EPERM|EROFS|EAI_AGAIN|ENETUNREACH)\b|Read-only file system|Operation not permitted|Could not resolve host|failure in name resolution|Network is unreachable/i;
const MISSING_PROGRAM =
  /Missing script: |ERR_PNPM_NO_SCRIPT|could not determine executable to run|npx canceled due to missing packages|^error Command ".*" not found|^\S*python[\d.]*: No module named \S+$|^make.*(?:No rule to make target '[^']*'\. |Error 12[67]$)|^error: no such command|^bundler: command not found/m;
/**
 * Node prints nothing to the sockets that stand in for pipes here once a sandbox restricts them, so `cat` gives the
 * command a real pipe. The last line carries its exit code past `cat`, and proves that the sandbox started it.
 */
const THROUGH_PIPE = `cd "$3" && { /bin/sh -c "$1" 2>&1; printf '\\n%s %s\\n' "$2" "$?"; } | cat`;

export type CheckResult = {
  readonly status: 'pass' | 'fail' | 'inconclusive';
  readonly cause?: string;
  /** Masked, and without colours. */
  readonly output: string;
  readonly durationMs: number;
};

export type CheckRun = Pick<BoundedRun, 'cwd' | 'timeoutMs' | 'cancelSignal'> & {
  readonly command: string;
  readonly sandbox?: Sandbox;
};

/** Runs an approved command with this process's variables, less the agents' keys. */
export async function runCheck({ command, sandbox, ...bounds }: CheckRun): Promise<CheckResult> {
  if (sandbox && 'fault' in sandbox) {
    return { status: 'inconclusive', cause: `not run: ${sandbox.fault}`, output: '', durationMs: 0 };
  }
  const run = { ...bounds, command, env: cleanEnvironment(process.env), keptCharacters: KEPT_CHARACTERS };
  const result = await (sandbox ? runConfined(run, command, sandbox.launcher) : runBounded(run));
  const output = maskSecrets(stripVTControlCharacters(result.output));
  const doubt = findDoubt({ ...result, output }, bounds.timeoutMs, sandbox !== undefined);
  const known = { output, durationMs: Math.round(result.durationMs) };
  if (doubt !== undefined) return { ...known, status: 'inconclusive', cause: doubt };
  if (result.exitCode === 0) return { ...known, status: 'pass' };
  return { ...known, status: 'fail', cause: `failed with exit code ${result.exitCode}` };
}

async function runConfined(run: BoundedRun, command: string, launcher: readonly string[]): Promise<BoundedResult> {
  const mark = randomUUID();
  const lastLine = new RegExp(`\\n${mark} (\\d+)\\n`);
  const ended = new AbortController();
  const [program, ...args] = [...launcher, '/bin/sh', '-c', THROUGH_PIPE, 'sh', command, mark, run.cwd];
  let tail = '';
  let exitCode: number | undefined;
  run.cancelSignal?.addEventListener('abort', () => ended.abort());
  const result = await runBounded({
    ...run,
    command: [program, ...args],
    cancelSignal: ended.signal,
    onOutput(text, stream) {
      if (stream === 'stderr' || exitCode !== undefined) return;
      tail = tail.slice(-100) + text;
      const code = lastLine.exec(tail)?.[1];
      if (code === undefined) return;
      exitCode = Number(code);
      // A process that the command left behind would hold the pipe open.
      setTimeout(() => ended.abort(), 1000).unref();
    },
  });
  // The command's own output is all on stdout; the rest is the launcher's.
  if (exitCode !== undefined)
    return { ...result, ending: 'exited', exitCode, output: result.stdout.replace(lastLine, '') };
  if (result.ending !== 'exited' && result.ending !== 'not-started') return result;
  return {
    ...result,
    ending: 'not-started',
    cause: `the agent's sandbox did not start it. ${result.cause ?? ''}`.trim(),
  };
}

function findDoubt(result: BoundedResult, timeoutMs: number, isConfined: boolean): string | undefined {
  const { ending, exitCode, cause, output } = result;
  if (ending === 'timed-out') return `timed out after ${timeoutMs / 1000} s (check_timeout_secs)`;
  if (ending === 'cancelled') return 'the run was stopped';
  if (ending === 'not-started') return `not run: ${cause?.split('\n')[0]}`;
  if (ending === 'signalled') return `ended by ${cause}`;
  if (exitCode === 0) return undefined;
  if (exitCode === 126) return 'its program cannot be executed (exit code 126)';
  if (exitCode === 127) return 'its program was not found (exit code 127)';
  if (exitCode === 137 || exitCode === 143) return `it was killed (exit code ${exitCode})`;
  const denial = isConfined ? DENIED.exec(output)?.[0] : undefined;
  if (denial) return `the agent's sandbox kept it from running (${denial})`;
  const isMissing = MISSING_PROGRAM.test(output) && listFailureLines(output).tests.length === 0;
  return isMissing ? 'its program or script was not found' : undefined;
}
