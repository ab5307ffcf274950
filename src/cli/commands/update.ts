import { Option, type Command } from 'commander';
import type { UpdateOptions } from '../../update/update.ts';
import { print, printJson } from '../output.ts';
import { projectRootOption } from './config.ts';

type Options = UpdateOptions & { readonly projectRoot: string; readonly silent?: boolean; readonly json?: boolean };

/** Registers `update`, and `prune`, which a session start runs once a day. */
export function registerUpdate(program: Command): void {
  program
    .command('update')
    .description('refresh the files that paqad manages, and install a newer release from update_package')
    .addOption(projectRootOption())
    .option('--silent', 'print only errors')
    .option('--json', 'print JSON')
    .addOption(new Option('--background <job...>').choices(['release', 'files']).hideHelp())
    .addOption(new Option('--after-install').hideHelp())
    .action(async (options: Options) => {
      const { update } = await import('../../update/update.ts');
      const { trackFailure } = await import('../../upkeep/job-failures.ts');
      const report = await trackFailure('update', () => update(options.projectRoot, options));
      if (options.json) printJson(report);
      else if (!options.silent)
        print(report.changes.join('\n') || `Everything is as paqad ${report.version} writes it.`);
    });

  program.command('prune', { hidden: true }).action(async () => {
    const { prune } = await import('../../upkeep/prune.ts');
    const { trackFailure } = await import('../../upkeep/job-failures.ts');
    await trackFailure('prune', prune);
  });
}
