import { openDashboard, type Dashboard } from '../support/dashboard.ts';
import type { Project } from '../support/project.ts';
import { waitUntil } from '../support/wait-until.ts';

export type ProbeReport = {
  /** The longest time since the last report in which no key could have been read. */
  readonly pauseMs: number;
  readonly residentMb: number;
  /** What survives a collection. */
  readonly heapMb: number;
};

const PROBE = `const pauses = require('node:perf_hooks').monitorEventLoopDelay({ resolution: 5 });
pauses.enable();
process.on('SIGUSR2', () => {
  const report = { pauseMs: pauses.max / 1e6, residentMb: process.memoryUsage.rss() / 1e6 };
  gc();
  report.heapMb = process.memoryUsage().heapUsed / 1e6;
  setTimeout(() => {
    pauses.reset();
    require('node:fs').writeFileSync(__dirname + '/report.json', JSON.stringify(report));
  }, 20);
});`;

/** A dashboard that says how it is doing when asked. */
export async function openProbed(project: Project): Promise<[Dashboard, ask: () => Promise<ProbeReport>]> {
  const { world } = project;
  world.write({ 'probe.cjs': PROBE });
  const env = { NODE_OPTIONS: `--expose-gc --require "${world.path('probe.cjs')}"` };
  const dashboard = await openDashboard(project, { env });
  const ask = async (): Promise<ProbeReport> => {
    world.write({ 'report.json': '' });
    process.kill(dashboard.pid, 'SIGUSR2');
    await waitUntil(
      () => world.read('report.json').endsWith('}'),
      () => 'the probe did not report',
    );
    return JSON.parse(world.read('report.json')) as ProbeReport;
  };
  return [dashboard, ask];
}
