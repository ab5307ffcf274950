import { judgeSql, SQL_RULES } from '../guard/sql/statements.ts';
import { splitStatements, type Dialect, type Token } from '../guard/sql/tokenize.ts';
import type { SourceRange } from '../shell/analysis.ts';

export const WHY = {
  dropTable: 'drops a table or schema, with its data',
  dropColumn: 'drops a column, with its data',
  rows: 'changes or deletes rows in bulk',
  rename: 'renames what running code may still use',
  retype: "changes a column's definition, which can lose data or lock the table",
  required: 'requires a value that existing rows may lack',
} as const;

export type RiskyRange = SourceRange & { readonly why: string };

/** Matched against a statement's words, with names and strings as `_`. */
const STATEMENTS: readonly (readonly [RegExp, string])[] = [
  [/(?:^|(?:BEGIN|THEN|ELSE|LOOP) )DROP (?:TABLE|SCHEMA|DATABASE|\w+ .* CASCADE)\b/, WHY.dropTable],
  [
    /ALTER TABLE .* DROP (?!CONSTRAINT |DEFAULT\b|NOT |INDEX |KEY |PRIMARY |FOREIGN |CHECK |IDENTITY\b|EXPRESSION\b)/,
    WHY.dropColumn,
  ],
  [/^RENAME TABLE |ALTER (?:TABLE|TYPE) .* RENAME (?!CONSTRAINT |INDEX |KEY )|^(?:EXEC )?SP_RENAME /, WHY.rename],
  [
    /ALTER TABLE .* (?:ALTER (?:COLUMN |(?!COLUMN ))\S+ (?!SET (?!DATA)|DROP |ADD )|(?<!ADD |COLUMN )(?:MODIFY|CHANGE) \S)/,
    WHY.retype,
  ],
  [/ALTER TABLE .* SET NOT NULL/, WHY.required],
  [
    /ALTER TABLE .* ADD (?!CONSTRAINT |CHECK )(?![^,]*(?:DEFAULT|SERIAL|GENERATED|AUTO_INCREMENT))[^,]* NOT NULL/,
    WHY.required,
  ],
];

/** As goose, sql-migrate, dbmate, node-pg-migrate and Play mark their sections. */
const DOWN_SECTION =
  /^(?:--|#)[ \t-]*(?:(?:\+goose|\+migrate|migrate:) ?down\b|down migration|!downs)[^]*?(?=^--[ \t]*(?:(?:\+goose|\+migrate|migrate:) ?up\b|up migration)|(?![^]))/gim;

export function findSqlRisks(script: string): RiskyRange[] {
  const sql = script.replace(DOWN_SECTION, blank);
  const dialect: Dialect = /`\w+`|^[ \t]*# /m.test(sql.replace(/--.*/g, '')) ? 'mysql' : 'postgres';
  return splitStatements(sql, dialect).flatMap((tokens) => {
    const last = tokens.at(-1) as Token;
    const range = { start: tokens[0]?.start ?? 0, end: last.start + last.text.length };
    if (tokens[0]?.text === 'DO') {
      const bodies = tokens.filter(({ kind }) => kind === 'body');
      return bodies.flatMap(({ text }) => findSqlRisks(text)).map(({ why }) => ({ ...range, why }));
    }
    const words = tokens
      .map(({ kind, text }) => (kind === 'word' || kind === 'mark' ? text : '_'))
      .join(' ')
      .replace(/\( \d+ , \d+ \)/g, '');
    const whys = STATEMENTS.flatMap(([pattern, why]) => (pattern.test(words) ? why : []));
    const hits = judgeSql(sql.slice(range.start, range.end + 1), dialect, Infinity);
    if (hits.some(({ rule }) => rule !== SQL_RULES.drop.rule)) whys.push(WHY.rows);
    return whys.map((why) => ({ ...range, why }));
  });
}

/** Keeps every offset and line break. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}
