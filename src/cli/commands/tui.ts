import { Option, type Command } from 'commander';
import { hasTerminal } from '../output.ts';

export function registerTui(program: Command): void {
  program
    .command('tui')
    .description('open the dashboard')
    .option('--split', 'open it in a tmux side pane, or go to the one that is running')
    .addOption(new Option('--focus', 'go to its tmux pane, and fail when it is not running').conflicts('split'))
    .action(({ split, focus }: { split?: boolean; focus?: boolean }) =>
      split || focus ? openInPane(split === true) : openHere(),
    );
}

async function openInPane(mayStart: boolean): Promise<void> {
  const { focusDashboard, splitDashboard } = await import('../../tmux/dashboard-pane.ts');
  if (await focusDashboard()) return;
  if (!mayStart) throw new Error('No dashboard is running. `paqad tui --split` opens one.');
  await splitDashboard();
}

async function openHere(): Promise<void> {
  if (!hasTerminal()) throw new Error('The dashboard needs a terminal. Without one, use `paqad status`.');
  const [{ showDashboard }, { callForAttention }] = await Promise.all([
    import('../../../components/mount.tsx'),
    import('../../attention/call-for-attention.ts'),
  ]);
  if ((await showDashboard(callForAttention)) !== 'demo') return;
  const { runDemo } = await import('../../demo/run-demo.ts');
  await runDemo();
}
