import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { statIfExists } from '../../state/files.ts';
import { formatTable, print, printJson } from '../output.ts';

type Options = { readonly projectRoot: string; readonly json?: boolean };

const SWITCHES = {
  enable: 'switch paqad back on in this checkout',
  disable: 'switch paqad off in this checkout, for you alone',
};

/** Registers `config effective`, `enable` and `disable`. */
export function registerConfig(program: Command): void {
  program
    .command('config')
    .description('look at the settings')
    .command('effective')
    .description('list each setting with its value, its source and the part that reads it')
    .addOption(projectRootOption())
    .option('--json', 'print JSON')
    .action(async ({ projectRoot, json }: Options) => {
      const { openProject } = await import('../../project/project.ts');
      const { listEffective } = await import('../../config/effective.ts');
      const effective = listEffective(openProject(resolve(projectRoot)));
      if (json) return printJson(effective);
      const rows = effective.knobs.map(({ key, value, source, consumed_by }) => [
        key,
        value || '-',
        source,
        consumed_by,
      ]);
      print(formatTable([['Setting', 'Value', 'Source', 'Read by'], ...rows]));
      if (effective.problems.length > 0) print(`\n${effective.problems.join('\n')}`);
    });

  for (const [name, description] of Object.entries(SWITCHES)) {
    program
      .command(name)
      .description(description)
      .addOption(projectRootOption())
      .option('--json', 'print JSON')
      .action(async ({ projectRoot, json }: Options) => {
        const { switchProject } = await import('../../config/switch-project.ts');
        const report = switchProject(resolve(projectRoot), name === 'enable');
        if (json) printJson(report);
        else print(report.message);
      });
  }
}

export function projectRootOption(): Option {
  return new Option('--project-root <path>', 'a folder in the project')
    .default('.', 'the current folder')
    .argParser(readFolder);
}

function readFolder(path: string): string {
  if (!statIfExists(path)?.isDirectory()) throw new InvalidArgumentError('It is not a folder.');
  return path;
}
