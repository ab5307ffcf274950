import { statePath } from '../state/paths.ts';
import { HOOK_SETTINGS } from './hook-table.ts';
import type { HostReport, SetupReport } from './install.ts';
import { launcherPath, VERSION } from './self.ts';

export function describeInstall({ copyChanged, hosts }: SetupReport): string {
  return [
    `paqad ${VERSION} is ${copyChanged ? 'now' : 'already'} installed as ${launcherPath()}`,
    ...hosts.map(describeHost),
    ...(hosts.some(({ result }) => result === 'installed')
      ? ['Run `paqad tui` beside your agents to answer them.']
      : []),
  ].join('\n');
}

export function describeUninstall({ copyChanged, hosts }: SetupReport): string {
  const lines = hosts.filter(({ result }) => result !== 'unchanged').map(describeHost);
  if (copyChanged)
    lines.push(`The installed copy is removed. Your journals and other records are still in ${statePath()}`);
  return lines.join('\n') || 'Found nothing to remove.';
}

function describeHost({ host, path, result, notes }: HostReport): string {
  const summary = {
    installed: `hooks written to ${path}`,
    removed: `hooks removed from ${path}`,
    unchanged: `hooks are up to date in ${path}`,
    failed: 'failed. Fix this and run the command again:',
  }[result];
  return [`${HOOK_SETTINGS[host].title}: ${summary}`, ...notes].join('\n  ');
}
