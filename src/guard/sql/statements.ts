import type { Hit } from '../scene.ts';
import { isAlwaysTrue, isMark, isWord, takeUntil } from './clauses.ts';
import { splitStatements, type Dialect, type Token } from './tokenize.ts';

export const SQL_RULES = {
  drop: { rule: 'sql.drop', reason: 'Drops part of a database, with its data' },
  truncate: { rule: 'sql.truncate', reason: 'Deletes every row of a table' },
  noWhere: {
    rule: 'sql.no-where',
    reason: 'Changes or deletes every row of a table',
    safer: 'Add a WHERE that names the rows.',
  },
  limit: {
    rule: 'sql.row-limit',
    reason: 'Changes or deletes more rows than escalate_db_row_threshold allows',
    safer: 'Work in smaller batches.',
  },
} as const satisfies Record<string, Hit>;

/** What `ALTER TABLE ... DROP` can remove without touching a row. */
const HOLDS_NO_DATA = 'CONSTRAINT DEFAULT NOT INDEX KEY PRIMARY FOREIGN CHECK IDENTITY EXPRESSION'.split(' ');
/** After these a new statement starts, inside a block or a CTE. */
const OPENERS = ['BEGIN', 'THEN', 'ELSE', 'LOOP'];
const EXCERPT_LENGTH = 100;

/** The destructive statements of a script. */
export function judgeSql(sql: string, dialect: Dialect, rowThreshold: number): Hit[] {
  const statements = splitStatements(sql, dialect);
  const temporary = new Set(statements.flatMap(nameTemporaryTable));
  return dropRolledBack(statements, dialect).flatMap((tokens) => {
    const [first, second] = tokens;
    if (isWord(first, 'DO', 'EXEC', 'EXECUTE')) {
      const bodies = tokens.filter(({ kind }) => kind === 'body' || kind === 'string');
      return bodies.flatMap(({ text }) => judgeSql(text, dialect, rowThreshold));
    }
    if (isWord(first, 'DROP', 'TRUNCATE') && (isWord(second, 'TEMPORARY') || namesOnly(tokens, temporary))) return [];
    const hit = judgeStatement(tokens, rowThreshold);
    const excerpt = sql.slice(first?.start, (first?.start ?? 0) + EXCERPT_LENGTH).split(';')[0] ?? '';
    const executed = tokens.findIndex((token) => isWord(token, 'EXECUTE'));
    const built =
      executed > 0 && !isWord(first, 'CREATE')
        ? tokens.slice(executed).find(({ kind }) => kind === 'string' || kind === 'body')
        : undefined;
    return hit
      ? [{ ...hit, details: [excerpt.replace(/\s+/g, ' ').trim()] }]
      : judgeSql(built?.text ?? '', dialect, rowThreshold);
  });
}

function judgeStatement(tokens: readonly Token[], rowThreshold: number): Hit | undefined {
  const [first] = tokens;
  if (isWord(first, 'CREATE'))
    return isWord(tokens[2], 'REPLACE') && isWord(tokens[3], 'TABLE', 'DATABASE', 'SCHEMA')
      ? SQL_RULES.drop
      : undefined;
  if (isWord(first, 'EXPLAIN')) {
    const start = tokens.findIndex((token) => isWord(token, 'DELETE', 'UPDATE', 'WITH'));
    const runs = start > 0 && tokens.slice(0, start).some((token) => isWord(token, 'ANALYZE', 'ANALYSE'));
    return runs ? judgeStatement(tokens.slice(start), rowThreshold) : undefined;
  }
  if (isWord(first, 'ALTER')) {
    const removes = (token: Token, index: number): boolean =>
      isWord(token, 'DROP', 'TRUNCATE') && !isWord(tokens[index + 1], ...HOLDS_NO_DATA);
    return isWord(tokens[1], 'TABLE') && tokens.some(removes) ? SQL_RULES.drop : undefined;
  }
  if (!isWord(first, 'DROP', 'TRUNCATE', 'DELETE', 'UPDATE', 'WITH', 'IF', 'FOR', ...OPENERS)) return undefined;
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const starts =
      !before || isMark(before, '(') || isMark(before, ')') || isWord(before, ...OPENERS) || isWord(first, 'IF');
    if (!starts || !tokens[index + 1]) continue;
    if (isWord(token, 'DROP')) return SQL_RULES.drop;
    // With a bracket it is MySQL's rounding function.
    if (isWord(token, 'TRUNCATE') && !isMark(tokens[index + 1], '(')) return SQL_RULES.truncate;
    const hit =
      isWord(token, 'DELETE', 'UPDATE') && judgeChange(takeUntil(tokens.slice(index), 'RETURNING'), rowThreshold);
    if (hit) return hit;
  }
  return undefined;
}

function judgeChange(tokens: readonly Token[], rowThreshold: number): Hit | undefined {
  if (isWord(tokens[0], 'UPDATE') && !tokens.some((token) => isWord(token, 'SET'))) return undefined;
  const exceeds = (token: Token, index: number): boolean =>
    isWord(token, 'LIMIT', 'TOP', 'FIRST') &&
    tokens.slice(index + 1, index + 3).some(({ text }) => Number(text.replaceAll('_', '')) > rowThreshold);
  if (tokens.some(exceeds)) return SQL_RULES.limit;
  const head = takeUntil(tokens, 'WHERE');
  const isUnbounded =
    head.length === tokens.length || isAlwaysTrue(takeUntil(tokens.slice(head.length + 1), 'ORDER', 'LIMIT'));
  return isUnbounded ? SQL_RULES.noWhere : undefined;
}

/** Only PostgreSQL is known to undo every kind of statement. */
function dropRolledBack(statements: readonly Token[][], dialect: Dialect): readonly Token[][] {
  const isUndone =
    dialect === 'postgres' &&
    isWord(statements[0]?.[0], 'BEGIN', 'START') &&
    statements.findIndex(([first]) => isWord(first, 'ROLLBACK', 'COMMIT', 'END', 'ABORT')) === statements.length - 1 &&
    isWord(statements.at(-1)?.[0], 'ROLLBACK');
  return isUndone ? [] : statements;
}

function nameTemporaryTable(tokens: readonly Token[]): string[] {
  const isTemporary = isWord(tokens[0], 'CREATE') && isWord(tokens[1], 'TEMP', 'TEMPORARY');
  return isTemporary ? listNames(tokens.slice(2)).slice(0, 1) : [];
}

function namesOnly(tokens: readonly Token[], tables: ReadonlySet<string>): boolean {
  const names = listNames(tokens.slice(1));
  return names.length > 0 && names.every((name) => tables.has(name));
}

function listNames(tokens: readonly Token[]): string[] {
  return tokens
    .filter((token) => token.kind !== 'mark' && !isWord(token, 'TABLE', 'IF', 'NOT', 'EXISTS'))
    .map(({ text }) => text);
}
