import { openDashboard, type Dashboard } from './dashboard.ts';
import { readFormat, startSessionInPane } from './panes.ts';
import { write } from './actions.ts';
import { Tmux } from './tmux.ts';
import type { World } from './world.ts';

/** Eight sessions and a 5,000-line diff on the dashboard. Once `hang` is called, their tmux server answers nothing. */
export async function openBusyDay(world: World): Promise<{ dashboard: Dashboard; hang: () => void }> {
  const tmux = new Tmux(world);
  const pane = tmux.openPane();
  const projects = ['shop', 'api', 'docs', 'app'].map((name) => world.project(name));
  const agents = await Promise.all([...projects, ...projects].map((project) => startSessionInPane(project, pane)));
  const dashboard = await openDashboard(world, { env: { TMUX: `${tmux.socket},1,0`, TMUX_PANE: pane.id } });
  const source = Array.from({ length: 5000 }, (_, line) => `export const price${line} = ${line};\n`).join('');
  void agents[0]!.permission(write('src/prices.ts', source));
  await dashboard.waitFor('8 sessions', 'price0 ');
  const server = Number(readFormat(pane, '#{pid}'));
  return { dashboard, hang: () => void process.kill(server, 'SIGSTOP') };
}
