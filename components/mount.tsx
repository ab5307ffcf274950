import { render } from 'ink';
import { createDashboard, type Dashboard, type ExitReason } from '../src/dashboard/dashboard.ts';
import { startSources } from '../src/dashboard/start.ts';
import type { Size } from '../src/dashboard/store.ts';
import { App } from './App.tsx';

const EXIT_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs the dashboard on this terminal until it is closed. `onOpen` runs once hooks can reach it, and may say how to stop. */
export async function showDashboard(onOpen?: (dashboard: Dashboard) => (() => void) | undefined): Promise<ExitReason> {
  const dashboard = createDashboard(readSize());
  const stopSources = await startSources(dashboard);
  const app = render(<App dashboard={dashboard} />, {
    alternateScreen: true,
    incrementalRendering: true,
    // Ink would otherwise draw nothing where CI is set.
    interactive: true,
    exitOnCtrlC: false,
    patchConsole: false,
    maxFps: 120,
  });

  const quit = (): void => dashboard.exit('quit');
  const resize = (): void => {
    dashboard.store.setState({ size: readSize() });
    app.rerender(<App dashboard={dashboard} />);
  };
  // Ahead of Ink's own listener, which would draw the old, taller frame once more.
  process.stdout.prependListener('resize', resize).on('error', quit);
  for (const signal of EXIT_SIGNALS) process.on(signal, quit);
  let onClose: (() => void) | undefined;
  try {
    onClose = onOpen?.(dashboard);
    return await Promise.race([dashboard.exited, app.waitUntilExit().then((): ExitReason => 'quit')]);
  } finally {
    process.stdout.off('resize', resize);
    for (const signal of EXIT_SIGNALS) process.off(signal, quit);
    onClose?.();
    app.unmount();
    await stopSources();
  }
}

function readSize(): Size {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
}
