import { isProcessAlive } from '../sessions/process-alive.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { listFolder, readText, removeFile, statIfExists } from '../state/files.ts';
import { statePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';

export type RunningDashboard = {
  readonly pid: number;
  readonly parentPid: number;
  /** As `ps` shows it. */
  readonly command: string;
  readonly socket: string;
  readonly tmux?: { readonly socket: string; readonly pane: string };
};

/** Tells hooks which process and pane an agent must leave alone. */
export function recordDashboard(): { readonly restore: () => void; readonly remove: () => void } {
  const live = new Set(listDashboards().map(({ pid }) => `${pid}.json`));
  for (const name of listFolder(recordPath())) if (!live.has(name)) removeFile(recordPath(name));
  const { pid, ppid, argv0, argv, env } = process;
  const [server, pane] = [env.TMUX?.split(',')[0], env.TMUX_PANE];
  const dashboard: RunningDashboard = {
    pid,
    parentPid: ppid,
    command: [argv0, ...argv.slice(1)].join(' '),
    socket: socketPath(),
    tmux: server && pane ? { socket: server, pane } : undefined,
  };
  const path = recordPath(`${pid}.json`);
  const restore = (): void => {
    if (!statIfExists(path)) writeRecord(path, dashboard);
  };
  writeRecord(path, dashboard);
  return { restore, remove: () => removeFile(path) };
}

export function listDashboards(): RunningDashboard[] {
  return listFolder(recordPath())
    .flatMap((name) => (parseVersioned(readText(recordPath(name)) ?? '') as RunningDashboard | undefined) ?? [])
    .filter(({ pid, socket }) => isProcessAlive(pid) && mayBeListening(socket));
}

function recordPath(...name: readonly string[]): string {
  return statePath('dashboards', ...name);
}
