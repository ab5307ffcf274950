import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { runBounded } from '../../src/processes/run-bounded.ts';
import { createWorld, isRunning, waitUntil } from '../support/index.ts';

const SPAWN_DETACHED = `
  const child = require('node:child_process').spawn('sleep', ['60'], { detached: true, stdio: 'ignore' });
  console.log(String(child.pid));`;

function prepare() {
  const world = createWorld();
  return { cwd: world.root, env: world.env(), timeoutMs: 30_000 };
}

function waitUntilEnded(pid: string) {
  expect(Number(pid)).toBeGreaterThan(1);
  return waitUntil(
    () => !isRunning(Number(pid)),
    () => `process ${pid} still runs`,
  );
}

test('a command gets its input and only the given environment, and its failure is a result', async () => {
  const run = prepare();
  const command = 'cat; echo "$GIVEN$VITEST" >&2; exit 3';
  const result = await runBounded({ ...run, command, stdin: 'héllo', env: { ...run.env, GIVEN: 'yes' } });
  expect(result).toMatchObject({ ending: 'exited', exitCode: 3, stdout: 'héllo', stderr: 'yes\n' });
});

test('a missing program is told apart from a failure', async () => {
  const result = await runBounded({ ...prepare(), command: ['no-such-program'] });
  expect(result).toMatchObject({ ending: 'not-started', cause: expect.stringContaining('ENOENT') });
});

test('input that the command never reads does no harm', async () => {
  const result = await runBounded({ ...prepare(), command: 'echo done', stdin: 'x'.repeat(2 ** 20) });
  expect(result).toMatchObject({ ending: 'exited', exitCode: 0, stdout: 'done\n' });
});

test('long output keeps its start and its end, while the callback sees all of it', async () => {
  let seen = 0;
  const onOutput = (text: string) => (seen += text.length);
  const result = await runBounded({ ...prepare(), command: 'seq 100000', keptCharacters: 14, onOutput });
  expect(result.output).toBe(`1\n2\n3\n4\n[${seen - 14} characters left out]\n100000\n`);
  expect([seen, result.isStdoutCut]).toEqual([588_895, true]);
});

test('a timeout ends a command that ignores signals, and its children', async () => {
  const result = await runBounded({ ...prepare(), command: 'trap "" TERM; sleep 60 & echo $!; wait', timeoutMs: 1500 });
  expect(result.ending).toBe('timed-out');
  await waitUntilEnded(result.stdout);
});

test('cancelling also ends a descendant in a group of its own', async () => {
  const controller = new AbortController();
  const result = await runBounded({
    ...prepare(),
    command: [process.execPath, '-e', SPAWN_DETACHED],
    cancelSignal: controller.signal,
    onOutput: () => controller.abort(),
  });
  expect(result.ending).toBe('cancelled');
  await waitUntilEnded(result.stdout);
});

test('what a finished command left in the background is ended', async () => {
  const result = await runBounded({ ...prepare(), command: 'sleep 60 & echo $!' });
  expect(result).toMatchObject({ ending: 'exited', exitCode: 0 });
  await waitUntilEnded(result.stdout);
});

test('a signal to our own process ends the tree', async () => {
  const source = fileURLToPath(new URL('../../src/processes/run-bounded.ts', import.meta.url));
  const program = `
    const { runBounded } = await import(${JSON.stringify(source)});
    await runBounded({ command: 'sleep 60 & echo $!; wait', cwd: '.', env: process.env, timeoutMs: 60000, onOutput(text) {
      process.stdout.write(text, () => process.kill(process.pid, 'SIGTERM'));
    } });`;
  const args = ['--import', 'tsx', '--input-type=module', '-e', program];
  const result = await execa(process.execPath, args, { env: prepare().env, extendEnv: false, reject: false });
  expect(result.signal).toBe('SIGTERM');
  await waitUntilEnded(result.stdout);
});
