import { InvalidArgumentError, type Command } from 'commander';
import type { ScriptOption } from '../../socket/ask-from-script.ts';
import { printJson } from '../output.ts';

type Options = { readonly option?: readonly ScriptOption[]; readonly deadlineSecs: number };

export function registerAsk(program: Command): void {
  program
    .command('ask')
    .description('put a question on the dashboard, and wait for the answer')
    .argument('<question>', 'what to ask', requireText)
    .option('--option <KEY=LABEL>', 'offer an option instead of yes or no; repeatable', addOption)
    .option('--deadline-secs <seconds>', 'stop waiting after this long', parseSeconds, 3570)
    .option('--json', 'print JSON, as it always does')
    .addHelpText(
      'after',
      '\nExit code: 0 yes or an option, 1 no, 2 a mistake in the call, 3 no dashboard, 4 no answer.',
    )
    // Commander's own code for a mistake is 1, which here means that a person said no.
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .action(async (question: string, { option = [], deadlineSecs }: Options) => {
      const { askFromScript, EXIT_CODES } = await import('../../socket/ask-from-script.ts');
      const answer = await askFromScript(question, option, deadlineSecs);
      printJson(answer);
      process.exitCode = EXIT_CODES[answer.result];
    });
}

function requireText(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('The question is empty.');
  return text;
}

function addOption(text: string, earlier: readonly ScriptOption[] = []): ScriptOption[] {
  const [, key, label] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!key || !label) throw new InvalidArgumentError('Expected KEY=LABEL.');
  if (earlier.some((option) => option.key === key)) throw new InvalidArgumentError(`The key "${key}" is used twice.`);
  return [...earlier, { key, label }];
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Expected a positive number.');
  return Number(text);
}
