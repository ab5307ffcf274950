import { join } from 'node:path';
import { spawn } from '@lydell/node-pty';
import { build } from 'rolldown';
import { productionInput } from '../../rolldown.config.ts';
import { openDashboard } from '../support/dashboard.ts';
import type { Project } from '../support/project.ts';
import { paqadCommand, type Command } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';
import { DAY_SIZES, writeHistory } from './history.ts';
import { openShop } from './shop.ts';

/** From the start of the process until its first frame reaches the terminal, against a bundled one-line Ink app. */
export const firstFrameCases: BenchCase[] = [0, ...DAY_SIZES].map((rowsPerDay) => ({
  name: `dashboard first frame${rowsPerDay > 0 ? `, 30 days of ${rowsPerDay} events` : ''}`,
  target: 1.5,
  async prepare(world) {
    const app = world.path('one-line-app.mjs');
    const input = join(import.meta.dirname, 'one-line-app.tsx');
    await build({ ...productionInput, input, output: { file: app, minify: true } });
    const project = await openShop(world);
    writeHistory(project, rowsPerDay);
    await (await openDashboard(project)).quit();
    return {
      subject: timeUntilShown(project, paqadCommand('tui'), 'waiting'),
      baseline: timeUntilShown(project, [process.execPath, app], 'paqad'),
    };
  },
}));

function timeUntilShown({ root, world }: Project, [program, ...args]: Command, text: string): Timing {
  return () =>
    new Promise((resolve, reject) => {
      const start = performance.now();
      const pty = spawn(program, args, {
        cols: 80,
        rows: 40,
        cwd: root,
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
