import { InvalidArgumentError, type Command } from 'commander';
import type { LoadOptions } from '../../rules/load-command.ts';
import { print } from '../output.ts';

export function registerRules(program: Command): void {
  program
    .command('rules')
    .description("read this project's rules")
    .command('load')
    .description('print the rules that cover some paths, and those that are always on')
    .argument('[paths...]', 'files that you are about to edit')
    .option('--project-root <dir>', 'the project, from whose root the paths start')
    .option('--skip-always-on', 'leave out the rules that `paqad load` prints')
    .option('--part <number>', 'which part of a long text to print', parsePart)
    .option('--short', 'use parts of 8 kB, for a host that cuts output early')
    .action(async (paths: string[], options: LoadOptions) => {
      const { describeRules } = await import('../../rules/load-command.ts');
      print(describeRules(process.cwd(), paths, options));
    });
}

function parsePart(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number from 1.');
  return Number(text);
}
