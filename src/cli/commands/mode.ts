import { Argument, type Command } from 'commander';
import { findCheckout } from '../../project/checkout.ts';
import { MODES, readMode, writeMode, type Mode } from '../../project/mode.ts';
import { print, printJson } from '../output.ts';

export function registerMode(program: Command): void {
  program
    .command('mode')
    .description('show or set how closely you follow the agents in this checkout')
    .addArgument(new Argument('[mode]').choices(Object.keys(MODES)))
    .option('--json', 'print JSON')
    .action((chosen: Mode | undefined, { json }: { json?: boolean }) => {
      const { root, name } = findCheckout(process.cwd());
      if (chosen) writeMode(root, chosen);
      const mode = readMode(root);
      if (json) printJson({ root, mode });
      else print(`${name} is in ${mode} mode: ${MODES[mode]}.`);
    });
}
