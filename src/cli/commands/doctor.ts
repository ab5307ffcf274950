import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Diagnosis } from '../../doctor/diagnose.ts';
import { plural } from '../../text/format.ts';
import { print, printJson } from '../output.ts';
import { projectRootOption } from './config.ts';

const WORDS = { pass: 'ok  ', warning: 'warn', fail: 'FAIL' } as const;

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('run the installed hooks, and name whatever is unguarded and its fix')
    .addOption(projectRootOption())
    .option('--json', 'print JSON')
    .action(async ({ projectRoot, json }: { projectRoot: string; json?: boolean }) => {
      const { diagnose } = await import('../../doctor/diagnose.ts');
      const diagnosis = await diagnose(resolve(projectRoot));
      if (json) printJson(diagnosis);
      else print(formatDiagnosis(diagnosis));
      if (diagnosis.overall_status === 'fail') process.exitCode = 1;
    });
}

function formatDiagnosis({ checks }: Diagnosis): string {
  const count = (wanted: string): number => checks.filter(({ status }) => status === wanted).length;
  return [
    ...checks.flatMap(({ name, status, detail, remediation }) => [
      `${WORDS[status]}  ${name}: ${detail}`,
      ...(remediation ? [`      Fix: ${remediation}`] : []),
    ]),
    `\n${plural(count('fail'), 'failure')}, ${plural(count('warning'), 'warning')}.`,
  ].join('\n');
}
