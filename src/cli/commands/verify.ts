import type { Command } from 'commander';
import { errorMessage } from '../../text/format.ts';
import { ATTENTION, INCONCLUSIVE, SAFE } from '../../verify/verdict.ts';
import { print, printError, printJson } from '../output.ts';

type Options = {
  readonly json?: boolean;
  readonly base?: string;
  readonly ci?: boolean;
  readonly projectRoot?: string;
};

const EXIT_CODES = { [SAFE]: 0, [ATTENTION]: 1, [INCONCLUSIVE]: 2 } as const;

export function registerVerify(program: Command): void {
  program
    .command('verify')
    .description('run the checks and give a verdict; exit 0, 1 or 2 for safe, failed or inconclusive')
    .option('--base <ref>', 'judge all that the branch adds to this ref, not only what is uncommitted')
    .option('--ci', 'run the commands without approval, and neither read nor write a ledger')
    .option('--project-root <path>', 'the checkout, if not the current one')
    .option('--json', 'print JSON')
    .action(verify);
}

export function registerChecks(program: Command): void {
  const checks = program.command('checks').description("the project's tests and linters");
  // No --ci here: agents may run this command without a permission prompt.
  checks
    .command('run')
    .description('run the approved checks and give a verdict, as `verify` does')
    .option('--project-root <path>', 'the checkout, if not the current one')
    .option('--json', 'print JSON')
    .action(verify);
  checks
    .command('judge <session> <root>', { hidden: true })
    .action(async (session: string, root: string) =>
      (await import('../../verify/runner.ts')).finishVerdict(session, root),
    );
}

async function verify({ json, base, ci = false, projectRoot }: Options): Promise<void> {
  process.exitCode = EXIT_CODES[INCONCLUSIVE];
  try {
    const [{ openAgentProject }, { verifyProject }, reports] = await Promise.all([
      import('../../entry/agent-project.ts'),
      import('../../verify/verify-command.ts'),
      import('../../verify/print-verdict.ts'),
    ]);
    const result = await verifyProject(
      openAgentProject(projectRoot, 'it has no checks. A person sets them up with `paqad onboard`'),
      { base, isCi: ci },
      reports.followProgress(printError),
    );
    if (json) printJson(reports.reportResult(result));
    else print(reports.describeResult(result));
    process.exitCode = EXIT_CODES[result.word];
  } catch (error) {
    // Exit code 1 would say that a check failed.
    if (json) printJson({ verdict: INCONCLUSIVE, passed: false, ran: false, error: errorMessage(error) });
    printError(`paqad: ${INCONCLUSIVE}: ${errorMessage(error)}`);
  }
}
