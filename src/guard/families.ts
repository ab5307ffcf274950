import { judgeInlineCode } from './code/judge.ts';
import { judgeByTables } from './commands/judge.ts';
import { judgeRelayed } from './commands/relays.ts';
import { judgeFileTools } from './files/tools.ts';
import type { Family } from './scene.ts';
import { judgeDatabaseClient } from './sql/clients.ts';

/** The rules that an everyday program has no need of. */
export const TABLED_FAMILIES: readonly Family[] = [
  judgeFileTools,
  judgeDatabaseClient,
  judgeByTables,
  judgeInlineCode,
  judgeRelayed,
];
