// Stands where an agent CLI would: the parent of every hook, with a process id that a test can kill.
import { execFile } from 'node:child_process';

process.on('message', ({ id, command: [program, ...args], cwd, env, input }) => {
  const hook = execFile(program, args, { cwd, env, maxBuffer: Infinity }, (_error, stdout, stderr) => {
    process.send({ id, result: { exitCode: hook.exitCode ?? undefined, stdout, stderr } });
  });
  process.send({ id, pid: hook.pid });
  // A hook may exit without reading its input.
  hook.stdin.on('error', () => {}).end(input);
});

process.on('disconnect', () => process.exit());
