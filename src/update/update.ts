import { resolve } from 'node:path';
import { execa } from 'execa';
import greaterThan from 'semver/functions/gt.js';
import { readConfig } from '../config/resolve.ts';
import { readHookFiles } from '../doctor/hook-files.ts';
import { HOST_IDS } from '../hosts/event.ts';
import type { ManagedFile } from '../onboard/file-plan.ts';
import { refreshProject } from '../onboard/managed-files.ts';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { install } from '../setup/install.ts';
import { launcherPath, VERSION } from '../setup/self.ts';
import { installRelease, type Release } from './install-release.ts';
import { readInstalledVersion } from './installed-version.ts';

export type UpdateOptions = {
  /** What a session start found due. Nobody is watching then, so no tracked file is touched. */
  readonly background?: readonly string[];
  /** Set by the release before this one, which has just installed it. */
  readonly afterInstall?: boolean;
};

/** What was done, a line each. */
export type UpdateReport = { readonly version: string; readonly changes: readonly string[] };

/** Installs a newer release if the user has named a package, then refreshes what paqad manages. */
export async function update(folder: string, { background, afterInstall }: UpdateOptions): Promise<UpdateReport> {
  const checkout = findCheckout(resolve(folder));
  const installed = readInstalledVersion();
  if (installed && greaterThan(installed, VERSION))
    throw new Error(
      `Hooks run paqad ${installed}, which is newer than this ${VERSION}. Run \`${launcherPath()} update\`, or \`paqad install\` to go back.`,
    );

  // No project can name the package, or switch on what the user has switched off.
  const { update_package, auto_update } = readConfig(undefined).settings;
  const looksUp =
    update_package !== '' && !afterInstall && (!background || (auto_update && background.includes('release')));
  const faults: string[] = [];
  const release = looksUp
    ? await installRelease(update_package).catch((error: Error) => void faults.push(error.message))
    : undefined;
  if (release) return handOver(release, update_package, checkout, background !== undefined);

  const changes = installed && (!background || afterInstall) ? await refreshUserFiles(checkout, faults) : [];
  if (checkout.onboarded && (!background || background.includes('files')))
    changes.push(
      ...describeFiles(await refreshProject(checkout.root, { ignoredOnly: background !== undefined }), faults),
    );
  if (faults.length > 0) throw new Error([...faults, ...changes].join('\n'));
  return { version: VERSION, changes };
}

/** Only the new release knows what its files should hold. In the background, each project's next session start asks it. */
async function handOver(
  { version, bin }: Release,
  name: string,
  { root }: Checkout,
  inBackground: boolean,
): Promise<UpdateReport> {
  const args = [
    'update',
    '--json',
    '--after-install',
    '--project-root',
    root,
    ...(inBackground ? ['--background', 'release'] : []),
  ];
  const { stdout, stderr, failed } = await execa(process.execPath, [bin, ...args], { stdin: 'ignore', reject: false });
  if (failed) throw new Error(`${name}@${version} is installed, but its own update failed: ${stderr}`);
  return { version, changes: [`Installed ${name}@${version}`, ...(JSON.parse(stdout) as UpdateReport).changes] };
}

/** Only for the hosts that have paqad's hooks already. */
async function refreshUserFiles(checkout: Checkout, faults: string[]): Promise<string[]> {
  const { copyChanged, hosts } = await install(
    HOST_IDS.filter((host) => readHookFiles(host, checkout)[0]?.entries.length),
  );
  faults.push(...hosts.flatMap(({ result, notes }) => (result === 'failed' ? notes : [])));
  return [
    ...(copyChanged ? [`Hooks now run paqad ${VERSION}`] : []),
    ...hosts.flatMap(({ result, path, notes }) => (result === 'installed' ? [`changed ${path}`, ...notes] : [])),
  ];
}

function describeFiles(files: readonly ManagedFile[], faults: string[]): string[] {
  faults.push(...files.flatMap(({ path, fault }) => (fault ? [`${path} was left as it is: ${fault}`] : [])));
  return files
    .filter(({ change }) => change !== 'unchanged' && change !== 'failed')
    .map(({ change, path }) => `${change} ${path}`);
}
