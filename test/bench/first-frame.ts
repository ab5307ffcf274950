import { join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import { build } from 'rolldown';
import { productionInput } from '../../rolldown.config.ts';
import { paqadCommand, type Command, type World } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';

/** From the start of the process until its first frame reaches the terminal, against an Ink app built the same way. */
export const firstFrameCases: BenchCase[] = [
  {
    name: 'dashboard first frame',
    target: 1.5,
    async prepare(world) {
      const app = world.path('one-line-app.mjs');
      const input = join(import.meta.dirname, 'one-line-app.tsx');
      await build({ ...productionInput, input, output: { file: app, minify: true } });
      return {
        subject: timeUntilShown(world, paqadCommand('tui'), 'waiting'),
        baseline: timeUntilShown(world, [process.execPath, app], 'paqad'),
      };
    },
  },
];

function timeUntilShown(world: World, [program, ...args]: Command, text: string): Timing {
  return () =>
    new Promise((resolve, reject) => {
      const start = performance.now();
      const pty = spawn(program, args, {
        cols: 80,
        rows: 40,
        cwd: world.root,
        env: world.env({ TERM: 'xterm-256color' }),
      });
      let output = '';
      let elapsed: number | undefined;
      pty.onData((data) => {
        output += data;
        if (elapsed !== undefined || !output.includes(text)) return;
        elapsed = performance.now() - start;
        pty.kill('SIGTERM');
      });
      pty.onExit(() =>
        elapsed === undefined ? reject(new Error(`"${text}" never showed: ${output}`)) : resolve(elapsed),
      );
    });
}
