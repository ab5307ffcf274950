import { HOST_IDS } from '../hosts/event.ts';
import { readProviders } from '../onboard/providers.ts';
import { openProject, type Project } from '../project/project.ts';
import { findHosts } from '../setup/find-hosts.ts';
import { HOOK_SETTINGS } from '../setup/hook-table.ts';
import { errorMessage } from '../text/format.ts';
import { checkHost } from './check-host.ts';
import { checkInstall, checkRecentFaults } from './check-install.ts';
import { checkApprovals, checkEnforcement, checkManagedFiles, checkSettings } from './check-project.ts';
import { checkSocket } from './check-socket.ts';
import { fail, warn, type Check } from './check.ts';
import { readHookFiles } from './hook-files.ts';

export type Diagnosis = { readonly overall_status: Check['status']; readonly checks: readonly Check[] };

type Examination = () => Check | readonly Check[] | Promise<Check | readonly Check[]>;

/** Finds out whether agents that start in a folder are guarded. It repairs nothing, and runs nothing of the project's. */
export async function diagnose(folder: string): Promise<Diagnosis> {
  const project = openProject(folder);
  const examinations: Record<string, Examination> = {
    Install: checkInstall,
    Project: () => checkEnforcement(project),
    Settings: () => checkSettings(project),
    'Approved commands': () => checkApprovals(project),
    'Managed files': () => checkManagedFiles(project),
    Agents: () => checkHosts(project),
    'Dashboard socket': checkSocket,
    'Recent faults': checkRecentFaults,
  };
  const checks = (await Promise.all(Object.entries(examinations).map(([name, run]) => examine(name, run)))).flat();
  const worst = (['fail', 'warning'] as const).find((status) => checks.some((check) => check.status === status));
  return { overall_status: worst ?? 'pass', checks };
}

/** What cannot be examined is a failure, and hides no other finding. */
async function examine(name: string, examination: Examination): Promise<readonly Check[]> {
  try {
    return [await examination()].flat();
  } catch (error) {
    return [fail(name, errorMessage(error))];
  }
}

async function checkHosts(project: Project): Promise<Check[]> {
  const chosen = project.onboarded ? readProviders(project.root) : [];
  const hooked = HOST_IDS.filter((host) =>
    readHookFiles(host, project).some(({ entries, fault }) => entries.length > 0 || fault),
  );
  const present = findHosts();
  const found = HOST_IDS.filter((host) => present.includes(host) || hooked.includes(host));
  if (found.length === 0)
    return [fail('Agents', 'Found no Claude Code, Codex CLI or Gemini CLI.', 'Install one, then run `paqad install`.')];
  const checks = found.map((host) => {
    const { title } = HOOK_SETTINGS[host];
    // Leaving one host out of an install is a choice, unless the project names it.
    const wanted = hooked.length === 0 || hooked.includes(host) || chosen.includes(host);
    return examine(title, () =>
      wanted
        ? checkHost(host, project)
        : warn(
            `${title} hooks`,
            `${title} has no paqad hooks, so its sessions are unguarded.`,
            `Run \`paqad install --providers ${host}\`.`,
          ),
    );
  });
  return (await Promise.all(checks)).flat();
}
