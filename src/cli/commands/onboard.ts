import { Option, type Command } from 'commander';
import type { ProjectReport } from '../../onboard/onboard.ts';
import { PROVIDER_IDS, type ProviderId } from '../../onboard/providers.ts';
import type { SetupOptions } from '../../onboard/questions.ts';
import { hasTerminal, print, printJson } from '../output.ts';

type Options = {
  readonly providers?: readonly ProviderId[];
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
};

const YES = "ask nothing, and approve the project's commands and rule scripts";

/** Registers `onboard` and `join`. */
export function registerOnboard(program: Command): void {
  program
    .command('onboard')
    .description('set this project up: entry files, hooks and checks')
    .addOption(new Option('--providers <id...>', 'these tools, instead of the ones found').choices(PROVIDER_IDS))
    .option('-y, --yes', YES)
    .option('--dry-run', 'list what would be written, and write nothing')
    .option('--json', 'print JSON')
    // paqad-ai's flags, which detection has made needless.
    .addOption(new Option('--stack <stack>').hideHelp())
    .addOption(new Option('--capability <name...>').hideHelp())
    .action(async (options: Options) => {
      const { onboard } = await import('../../onboard/onboard.ts');
      await printReport(await onboard(process.cwd(), options.providers, await toSetupOptions(options)), options);
    });

  program
    .command('join')
    .description('set up an onboarded project on this machine, and approve its commands')
    .option('-y, --yes', YES)
    .option('--json', 'print JSON')
    .addOption(new Option('--interactive').hideHelp())
    .addOption(new Option('--no-rag').hideHelp())
    .action(async (options: Options) => {
      const { joinProject } = await import('../../onboard/onboard.ts');
      await printReport(await joinProject(process.cwd(), await toSetupOptions(options)), options);
    });
}

async function toSetupOptions({ yes, dryRun, json }: Options): Promise<SetupOptions> {
  const asks = hasTerminal() && !yes && !json;
  const questions = asks ? (await import('../../../components/ask-in-terminal.tsx')).terminalQuestions : undefined;
  return { yes, dryRun, questions, print: json ? () => {} : print };
}

async function printReport(report: ProjectReport, { json }: Options): Promise<void> {
  const { describeProject, summarizeFile } = await import('../../onboard/describe-project.ts');
  if (json) printJson({ ...report, files: report.files.map(summarizeFile) });
  else print(describeProject(report));
  const results = [
    ...report.files.map(({ change }) => change),
    ...(report.install?.hosts ?? []).map(({ result }) => result),
  ];
  if (results.includes('failed')) process.exitCode = 1;
}
