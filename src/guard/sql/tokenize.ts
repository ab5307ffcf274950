export type Dialect = 'mysql' | 'postgres' | 'standard';

/** A `word` is in capitals. A `name` was quoted, so it is never a keyword. A `body` is a dollar-quoted string. */
export type Token = {
  readonly kind: 'word' | 'name' | 'string' | 'body' | 'mark';
  readonly text: string;
  readonly start: number;
};

/** The statements of a script, without comments. Text that never closes its quote ends with the script. */
export function splitStatements(sql: string, dialect: Dialect): Token[][] {
  const statements: Token[][] = [[]];
  // MySQL runs what stands in `/*! */`. A client's own commands (`\c shop`, `.mode csv`, `GO`) end with their line.
  const scanner =
    /(?<skip>\/\*!\d*|\*\/)|(?<line>--|#)|(?<block>\/\*)|(?<end>;|\\[a-zA-Z][^\n;]*|(?<=^[ \t]{0,8})(?:\.[a-z].*|GO[ \t]*$))|(?<dollar>\$[a-z_]*\$)|(?<word>[\p{L}\d_@$]+)|\S/gimu;
  const skipPast = (closer: string): number => {
    const found = sql.indexOf(closer, scanner.lastIndex);
    scanner.lastIndex = found < 0 ? sql.length : found + closer.length;
    return found < 0 ? sql.length : found;
  };
  for (let match = scanner.exec(sql); match; match = scanner.exec(sql)) {
    const { 0: text, index: start, groups = {} } = match;
    const add = (kind: Token['kind'], value: string): unknown => statements.at(-1)?.push({ kind, text: value, start });
    if (groups.skip) continue;
    if (groups.line && (text === '--' || dialect === 'mysql')) skipPast('\n');
    else if (groups.block) skipPast('*/');
    else if (groups.end) statements.push([]);
    else if (groups.dollar && dialect === 'mysql') statements.push([]);
    else if (groups.dollar) add('body', sql.slice(scanner.lastIndex, skipPast(text)));
    else if (groups.word) add('word', text.toUpperCase());
    else if (/['"`]/.test(text)) {
      const hasEscapes = dialect === 'mysql' || /(?:^|\W)e$/i.test(sql.slice(Math.max(0, start - 2), start));
      const end = findClosingQuote(sql, start, hasEscapes);
      add(text === "'" ? 'string' : 'name', sql.slice(start + 1, end));
      scanner.lastIndex = end + 1;
    } else add('mark', text);
  }
  return statements.filter((tokens) => tokens.length > 0);
}

function findClosingQuote(sql: string, start: number, hasEscapes: boolean): number {
  for (let at = start + 1; at < sql.length; at += 1) {
    const isDoubled = sql[at] === sql[start] && sql[at + 1] === sql[start];
    if (isDoubled || (hasEscapes && sql[at] === '\\')) at += 1;
    else if (sql[at] === sql[start]) return at;
  }
  return sql.length;
}
