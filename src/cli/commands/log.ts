import { InvalidArgumentError, Option, type Command } from 'commander';
import type { LedgerFilter } from '../../ledger/filter.ts';
import { formatTable, print, printJson } from '../output.ts';

type Options = LedgerFilter & { readonly limit?: number; readonly json?: boolean; readonly markdown?: boolean };

const SHOWN_ROWS = 100;

export function registerLog(program: Command): void {
  program
    .command('log')
    .description("list the project's ledger: stages, verdicts, decisions, waivers and disabled turns")
    .option('--type <type...>', 'such as stage, verdict, decision, waiver or disabled-turn')
    .option('--host <host>', 'claude-code, codex-cli or gemini-cli')
    .option('--session <id>', "a session's id, or part of it")
    .option('--change <id>', 'one change')
    .option('--since <when>', 'a date, or an age such as 2h or 7d')
    .option('-n, --limit <count>', `the latest rows only (default: ${SHOWN_ROWS}, or all with --json)`, readCount)
    .option('--json', 'print JSON')
    .addOption(new Option('--markdown', "print the latest change's evidence, for a pull request").conflicts('json'))
    .action(printLog);
}

function readCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a positive whole number.');
  return Number(text);
}

async function printLog(options: Options): Promise<void> {
  const { readLog, composeEvidence } = await import('../../ledger/log-command.ts');
  const { root, rows } = readLog(process.cwd(), options);
  if (options.markdown) return print(await composeEvidence(root, rows));
  const shown = rows.slice(-(options.limit ?? (options.json ? Infinity : SHOWN_ROWS)));
  if (options.json) return printJson(shown);
  if (shown.length === 0) return print('No rows.');
  const cells = shown.map(({ at, host, session, change, type, summary }) => [
    new Date(at).toLocaleString('sv'),
    session?.slice(0, (host?.length ?? 0) + 9) ?? '-',
    change ?? '-',
    type,
    summary.replace(/\s+/g, ' '),
  ]);
  print(formatTable(cells));
  if (shown.length < rows.length) print(`The latest ${shown.length} of ${rows.length} rows. --limit shows more.`);
}
