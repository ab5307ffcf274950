import { spawnSync } from 'node:child_process';
import type { Project } from '../support/project.ts';
import type { Timing } from './compare.ts';

/** Through a shell, as hosts start a hook. */
export function timeCommand(command: string, input: string, project: Project): Timing {
  const options = {
    input,
    cwd: project.root,
    env: project.world.env({ CLAUDE_PID: `${process.pid}` }),
    encoding: 'utf8',
  } as const;
  return () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], options);
    const elapsed = performance.now() - start;
    // A hook that fails or refuses early would look fast.
    if (status !== 0 || stderr || /systemMessage|"deny"/.test(stdout))
      throw new Error(`${command} gave ${status}: ${stdout}${stderr}`);
    return elapsed;
  };
}
