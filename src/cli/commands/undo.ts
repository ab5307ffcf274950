import type { Command } from 'commander';
import type { UndoOptions } from '../../undo/undo-command.ts';

export function registerUndo(program: Command): void {
  program
    .command('undo [id]')
    .description("preview and undo an agent's latest change in this checkout")
    .option('--turn', 'take the whole latest turn')
    .option('--list', 'list the changes that are kept')
    .option('--yes', 'do not ask')
    .option('--json', 'print JSON')
    .action(async (id: string | undefined, options: UndoOptions) =>
      (await import('../../undo/undo-command.ts')).runUndo(id, options),
    );
}
