import { Option, type Command } from 'commander';
import { HOST_IDS, type HostId } from '../../hosts/event.ts';
import { pickHosts, PROVIDER_IDS, type ProviderId } from '../../onboard/providers.ts';
import { findCheckout } from '../../project/checkout.ts';
import type { SetupReport } from '../../setup/install.ts';
import { print, printJson } from '../output.ts';

type Options<Id = HostId> = { readonly providers?: readonly Id[]; readonly project?: boolean; readonly json?: boolean };

/** Registers `install` and `uninstall`. */
export function registerInstall(program: Command): void {
  program
    .command('install')
    .description("add paqad's hooks to your agents' user settings")
    .addOption(new Option('--providers <id...>', 'these hosts, instead of the ones found').choices(HOST_IDS))
    .option('--guard', 'also stop destructive commands in projects that are not onboarded')
    .option('--no-guard', 'turn that off again')
    .option('--json', 'print JSON')
    .action(async ({ providers, guard, json }: Options & { readonly guard?: boolean }) => {
      const { findHosts } = await import('../../setup/find-hosts.ts');
      const { install } = await import('../../setup/install.ts');
      const { describeInstall } = await import('../../setup/describe-setup.ts');
      const hosts = providers ?? findHosts();
      if (hosts.length === 0) {
        throw new Error(
          `Found no Claude Code, Codex CLI or Gemini CLI. Name one with --providers: ${HOST_IDS.join(', ')}.`,
        );
      }
      printReport(await install(hosts), describeInstall, json);
      if (guard !== undefined) await switchGuard(guard, json);
    });

  program
    .command('uninstall')
    .description("remove paqad's user-level hooks and its installed copy, or take it out of a project")
    .option('--project', 'take paqad out of this project instead, keeping its evidence')
    .addOption(new Option('--providers <id...>', 'only these tools').choices(PROVIDER_IDS))
    .option('--json', 'print JSON')
    .action(async (options: Options<ProviderId>) => {
      if (options.project) return leaveProject(options);
      const { providers, json } = options;
      const { uninstall } = await import('../../setup/install.ts');
      const { describeUninstall } = await import('../../setup/describe-setup.ts');
      const hosts = providers && pickHosts(providers);
      if (hosts?.length === 0) throw new Error('These tools have no user-level hooks. Add --project.');
      printReport(uninstall(hosts), describeUninstall, json);
      if (!json && findCheckout(process.cwd()).onboarded)
        print('This project is still onboarded. `paqad uninstall --project` takes paqad out of it.');
    });
}

async function switchGuard(wanted: boolean, json?: boolean): Promise<void> {
  const { userConfigPath } = await import('../../config/sources.ts');
  const { writeSetting } = await import('../../config/write-setting.ts');
  writeSetting(userConfigPath(), 'guard_everywhere', wanted);
  if (!json) print(`The shell guard is ${wanted ? 'on in every project' : 'on only in onboarded projects'}.`);
}

async function leaveProject({ providers, json }: Options<ProviderId>): Promise<void> {
  const { removeFromProject } = await import('../../onboard/remove.ts');
  const { describeRemoval, summarizeFile } = await import('../../onboard/describe-project.ts');
  const { root, files } = await removeFromProject(process.cwd(), providers);
  if (json) printJson({ root, files: files.map(summarizeFile) });
  else print(describeRemoval(root, files));
  if (files.some(({ change }) => change === 'failed')) process.exitCode = 1;
}

function printReport(report: SetupReport, describe: (report: SetupReport) => string, json?: boolean): void {
  if (json) printJson(report);
  else print(describe(report));
  if (report.hosts.some(({ result }) => result === 'failed')) process.exitCode = 1;
}
