import type { Command } from 'commander';
import { hasTerminal } from '../output.ts';

export function registerDemo(program: Command): void {
  program
    .command('demo')
    .description('try the dashboard with scripted agents in temporary repositories')
    .action(async () => {
      if (!hasTerminal()) throw new Error('The demo needs a terminal.');
      const { runDemo } = await import('../../demo/run-demo.ts');
      await runDemo();
    });
  program.command('demo-agent', { hidden: true }).action(async () => {
    const { serveTurns } = await import('../../demo/agent-process.ts');
    await serveTurns();
  });
}
