import { findCodeRisks } from './code-risks.ts';
import type { Risk } from './migration.ts';
import { findSqlRisks } from './sql-risks.ts';

const DOWN_FILE = /(?:^|[/._-])(?:down|rollback|revert|undo)\.sql$|\/(?:down|rollbacks?)\/|(?:^|\/)U\d[\d._]*__[^/]+$/;

/** The risky statements of a migration, leaving out comments and the way back down. */
export function findRisks(path: string, text: string): Risk[] {
  if (DOWN_FILE.test(path)) return [];
  const found = /\.sql$/i.test(path) ? findSqlRisks(text) : findCodeRisks(text, path);
  const risks = new Map<string, Risk>();
  let [line, counted] = [1, 0];
  for (const { start, end, why } of found.sort((first, second) => first.start - second.start)) {
    line += text.slice(counted, start).split('\n').length - 1;
    counted = start;
    risks.set(`${line} ${why}`, { line, endLine: line + text.slice(start, end).split('\n').length - 1, why });
  }
  return [...risks.values()];
}
