import type { Command } from 'commander';
import { hasTerminal } from '../output.ts';

export function registerTui(program: Command): void {
  program
    .command('tui')
    .description('open the dashboard')
    .action(async () => {
      if (!hasTerminal()) throw new Error('The dashboard needs a terminal. Without one, use `paqad status`.');
      const { showDashboard } = await import('../../../components/mount.tsx');
      if ((await showDashboard()) !== 'demo') return;
      const { runDemo } = await import('../../demo/run-demo.ts');
      await runDemo();
    });
}
