import { setTimeout as sleep } from 'node:timers/promises';
import { listVariables } from '../config/sources.ts';
import { listDashboards, type RunningDashboard } from '../protection/dashboards.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { binPath } from '../setup/self.ts';
import { socketPath } from '../socket/address.ts';
import { findSessionPane } from './find-session-pane.ts';
import { goToPane } from './go-to-pane.ts';
import { readOwnPlace } from './own-place.ts';
import { runTmux } from './run-tmux.ts';

const NARROWEST = 45;
const WIDEST = 80;
const START_MS = 10_000;

/** Goes to the running dashboard's pane. False when no dashboard is running. */
export async function focusDashboard(): Promise<boolean> {
  const { socket } = requireTmux();
  const running = findDashboard();
  if (!running) return false;
  const { pid, tmux } = running;
  const { pane } = tmux?.socket === socket ? await findSessionPane({ pid, tmux, root: '' }) : {};
  if (!pane) {
    const place = tmux && tmux.socket !== socket ? `on the tmux server ${tmux.socket}` : 'in no pane that tmux shows';
    throw new Error(`A dashboard is running (process ${pid}), but ${place}. Use that one, or quit it first.`);
  }
  await goToPane(socket, pane.id);
  return true;
}

/** Opens the dashboard at the right edge of this window, in this folder. */
export async function splitDashboard(): Promise<void> {
  const { socket, pane } = requireTmux();
  const target = pane ? ['-t', pane] : [];
  const width = Number(await runTmux(socket, ['display-message', '-p', ...target, '#{window_width}']));
  const columns = Math.floor(Math.min(Math.max(width / 3, NARROWEST), WIDEST, width / 2));
  // The new pane would otherwise have the environment that the server was started with.
  const variables = ['HOME', 'PATH', 'PAQAD_SOCKET', 'VISUAL', 'EDITOR', 'NO_COLOR', ...listVariables(process.env)];
  const env = variables.flatMap((name) => (process.env[name] ? ['-e', `${name}=${process.env[name]}`] : []));
  const split = ['split-window', '-h', '-f', '-l', `${columns}`, '-P', '-F', '#{pane_pid}', ...target, ...env];
  // Given as several words, a command is started without a shell.
  await waitForStart(Number(await runTmux(socket, [...split, process.execPath, binPath(), 'tui'])));
}

/** A pane closes with its program, and takes the error with it. */
async function waitForStart(pid: number): Promise<void> {
  for (const end = Date.now() + START_MS; Date.now() < end && !findDashboard(); await sleep(25)) {
    if (!isProcessAlive(pid)) throw new Error('The dashboard closed as it started. Run `paqad tui` to see why.');
  }
}

function findDashboard(): RunningDashboard | undefined {
  return listDashboards().find(({ socket }) => socket === socketPath());
}

function requireTmux(): NonNullable<ReturnType<typeof readOwnPlace>> {
  const place = readOwnPlace();
  if (!place)
    throw new Error('This shell is not inside tmux, so there are no panes. Run `paqad tui` in another terminal.');
  return place;
}
