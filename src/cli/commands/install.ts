import { Option, type Command } from 'commander';
import { HOST_IDS, type HostId } from '../../hosts/event.ts';
import type { SetupReport } from '../../setup/install.ts';
import { print, printJson } from '../output.ts';

type Options = { readonly providers?: readonly HostId[]; readonly json?: boolean };

/** Registers `install` and `uninstall`. */
export function registerInstall(program: Command): void {
  program
    .command('install')
    .description("add paqad's hooks to your agents' user settings")
    .addOption(new Option('--providers <id...>', 'these hosts, instead of the ones found').choices(HOST_IDS))
    .option('--json', 'print JSON')
    .action(async ({ providers, json }: Options) => {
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
    });

  program
    .command('uninstall')
    .description("remove paqad's user-level hooks and its installed copy")
    .addOption(new Option('--providers <id...>', 'only these hosts').choices(HOST_IDS))
    .option('--json', 'print JSON')
    .action(async ({ providers, json }: Options) => {
      const { uninstall } = await import('../../setup/install.ts');
      const { describeUninstall } = await import('../../setup/describe-setup.ts');
      printReport(uninstall(providers), describeUninstall, json);
    });
}

function printReport(report: SetupReport, describe: (report: SetupReport) => string, json?: boolean): void {
  if (json) printJson(report);
  else print(describe(report));
  if (report.hosts.some(({ result }) => result === 'failed')) process.exitCode = 1;
}
