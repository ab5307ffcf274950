import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { HOST_IDS, type HostId } from '../hosts/event.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { errorMessage } from '../text/format.ts';
import { removeCompanionFiles, writeCompanionFiles } from './companion-files.ts';
import { findRunning } from './find-hosts.ts';
import { HOOK_SETTINGS } from './hook-table.ts';
import { installCopy, removeCopies } from './installed-copy.ts';
import { registerHooks, unregisterHooks } from './register-hooks.ts';

export type HostReport = {
  readonly host: HostId;
  readonly path: string;
  readonly result: 'installed' | 'removed' | 'unchanged' | 'failed';
  /** The cause of a failure, or what the person should know or do next. */
  readonly notes: readonly string[];
};

export type SetupReport = { readonly copyChanged: boolean; readonly hosts: readonly HostReport[] };

/** Remembered so that `uninstall` finds the file even when `CLAUDE_CONFIG_DIR` or the like has changed since. */
type InstalledFile = { readonly host: HostId; readonly path: string; readonly created: boolean };

/** Installs the running build and the user-level hooks. A fault in one host's file does not stop the others. */
export async function install(hosts: readonly HostId[]): Promise<SetupReport> {
  const files = readInstalledFiles();
  const copyChanged = installCopy();
  const reports: HostReport[] = [];
  for (const host of new Set(hosts)) {
    const path = HOOK_SETTINGS[host].userFile();
    try {
      const { change, warnings } = await registerHooks(host, path);
      if (!files.some((file) => file.path === path)) {
        files.push({ host, path, created: change === 'created' });
        writeInstalledFiles(files);
      }
      const notes = [...warnings, ...describeCompanions(writeCompanionFiles(host, path))];
      if (change === 'unchanged') reports.push({ host, path, result: 'unchanged', notes });
      else reports.push({ host, path, result: 'installed', notes: [...notes, ...(await listNextSteps(host))] });
    } catch (error) {
      reports.push({ host, path, result: 'failed', notes: [errorMessage(error)] });
    }
  }
  return { copyChanged, hosts: reports };
}

/** Removes these hosts' user-level hooks, and the installed copy unless another host still uses it. */
export function uninstall(hosts: readonly HostId[] = HOST_IDS): SetupReport {
  const known = readInstalledFiles();
  const unknown = [...new Set(hosts)]
    .map((host) => ({ host, path: HOOK_SETTINGS[host].userFile(), created: false }))
    .filter(({ path }) => !known.some((file) => file.path === path));
  const reports = [...known.filter(({ host }) => hosts.includes(host)), ...unknown].map(cleanFile);
  const left = known.filter(
    ({ path }) => !reports.some((report) => report.path === path && report.result !== 'failed'),
  );
  writeInstalledFiles(left);
  return { copyChanged: left.every(({ host }) => hosts.includes(host)) && removeCopies(), hosts: reports };
}

function cleanFile({ host, path, created }: InstalledFile): HostReport {
  try {
    removeCompanionFiles(host, path);
    if (unregisterHooks(host, path) === 'unchanged') return { host, path, result: 'unchanged', notes: [] };
    if (created && lstatSync(path).isFile() && readFileSync(path, 'utf8').trim() === '{}') rmSync(path);
    return { host, path, result: 'removed', notes: [] };
  } catch (error) {
    return { host, path, result: 'failed', notes: [errorMessage(error)] };
  }
}

function describeCompanions(paths: readonly string[]): string[] {
  const [first, second] = paths;
  if (first === undefined) return [];
  return [second ? `Wrote ${paths.length} stage helpers to ${dirname(first)}` : `Wrote ${first}`];
}

async function listNextSteps(host: HostId): Promise<string[]> {
  const { title, reloadsHooks, nextStep } = HOOK_SETTINGS[host];
  const restart = reloadsHooks
    ? 'Running sessions pick the hooks up by themselves.'
    : describeRestart(title, await findRunning(host));
  return [restart, nextStep].filter((step) => step !== undefined);
}

function describeRestart(title: string, pids: readonly number[] | undefined): string | undefined {
  if (!pids) return `Restart ${title} if it is running: it reads hooks only at the start.`;
  return pids.length > 0 ? `Restart ${title} (pid ${pids.join(', ')}): it reads hooks only at the start.` : undefined;
}

function readInstalledFiles(): InstalledFile[] {
  return readRecord<{ files: InstalledFile[] }>(statePath('installed.json'))?.files ?? [];
}

function writeInstalledFiles(files: readonly InstalledFile[]): void {
  if (files.length > 0) writeRecord(statePath('installed.json'), { files });
  else rmSync(statePath('installed.json'), { force: true });
}
