import { blank, findSqlRisks, WHY, type RiskyRange } from './sql-risks.ts';

/** The calls of Rails, Django, Alembic, Laravel, Knex, Sequelize, TypeORM, Ecto, Entity Framework and Liquibase. */
const CALLS: readonly (readonly [RegExp, string])[] = [
  [
    /\b(?:drop_?(?:join_)?Table(?:IfExists)?|dropIfExists|dropAllTables|dropSchema|DeleteModel|drop(?:_if_exists)? table)\b|(?:::|schema\.)drop\(/gi,
    WHY.dropTable,
  ],
  [
    /\b(?:(?:drop|remove)_?(?:Columns?|Field|Reference|Timestamps)|drop(?:SoftDeletes|Morphs|ConstrainedForeignId)|remove(?= :))\b/gi,
    WHY.dropColumn,
  ],
  [/\brename(?:_?(?:Column|Table|Field|Model))?\b(?=[( :])/gi, WHY.rename],
  [
    /\b(?:(?:change|alter)_?(?:Column|Field)|modifyDataType|t\.change|modify(?= :))\b|(?:->change|\.alter)\(\)/gi,
    WHY.retype,
  ],
  [
    /\bchange_column_null\b.*\bfalse|\badd_(?:column|reference)\b(?!.*default).*\bnull(?:: |able=)false|\b(?:addNotNullConstraint|dropNullable)\b/gi,
    WHY.required,
  ],
  [
    /\b(?:truncate|bulkDelete)\(|\.(?:delete_all|destroy_all|update_all)\b|\.(?:all\(\)|objects)\.(?:delete|update)\(/g,
    WHY.rows,
  ],
];

const STRING =
  /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`|<<[<~-]'?(\w+)'?[^]*?\n[ \t]*\1\b/
    .source;
const DOWN =
  /\b(?:(?:def|function|func|fn|void|fun|const|async)\s+|self\.|exports\.|dir\w*\.)(?:down(?:grade\w*)?|Down|revers(?:e|e_\w+)|backwards?\w*)\b|\bfunc down\w*|(?<=^|[{,])[ \t]*down ?[:(]|\breverse_sql ?=|<rollback>|^[ \t]*rollback:/gm;

/** Risky calls in a migration written as code, and risky SQL in its strings. */
export function findCodeRisks(source: string, path: string): RiskyRange[] {
  const comment = /\.(?:rb|py|exs|ya?ml)$/.test(path)
    ? '#.*|^=begin[^]*?^=end'
    : String.raw`//.*|/\*[^]*?\*/|<!--[^]*?-->${path.endsWith('.php') ? '|#.*' : ''}`;
  const strings: { start: number; text: string }[] = [];
  const masked = source.replace(new RegExp(`${STRING}|(${comment})`, 'gm'), (text, _tag, isComment, start: number) => {
    if (isComment) return blank(text);
    const isDocstring = path.endsWith('.py') && /^("""|''')/.test(text) && /(?:^|:)\s*$/.test(source.slice(0, start));
    if (!isDocstring) strings.push({ start, text });
    // Its lines stay indented, so that they end no block.
    return `"${blank(text).slice(1)}`;
  });
  const up = blankDownBlocks(masked);
  const calls = CALLS.flatMap(([pattern, why]) =>
    [...up.matchAll(pattern)].map(({ index }) => ({ start: index, end: index, why })),
  );
  const statements = strings
    .filter(({ start }) => up[start] === '"' && !/RunSQL\(\s*"\s*,\s*$/.test(up.slice(0, start)))
    .flatMap(({ start, text }) =>
      findSqlRisks(unquote(text)).map((risk) => ({ ...risk, start: start + risk.start, end: start + risk.end })),
    );
  return [...calls, ...statements];
}

function unquote(text: string): string {
  return text.replace(/^(?:"""|'''|["'`]|<<.*)|(?:"""|'''|["'`]|\n[ \t]*\w+)$|\\[n"'`]/g, (mark) =>
    /^\\["'`]/.test(mark) ? ` ${mark.slice(1)}` : blank(mark),
  );
}

/** A block ends with its brackets, or in a language without them at the next line that is indented no deeper. */
function blankDownBlocks(code: string): string {
  return [...code.matchAll(DOWN)].reduce((kept, { 0: opener, index }) => {
    const end =
      /^def\b|^<|rollback:/.test(opener) || /^.*\bdo$/m.test(code.slice(index).split('\n', 1)[0] ?? '')
        ? findDedent(code, index + opener.length)
        : findClose(code, index);
    return kept.slice(0, index) + blank(kept.slice(index, end)) + kept.slice(end);
  }, code);
}

function findDedent(code: string, from: number): number {
  const indent = /^[ \t]*/.exec(code.slice(code.lastIndexOf('\n', from - 1) + 1))?.[0].length ?? 0;
  const next = code.slice(from).search(new RegExp(String.raw`\n[ \t]{0,${indent}}[^\s)]`));
  return next < 0 ? code.length : from + next;
}

function findClose(code: string, from: number): number {
  let depth = 0;
  for (let at = from; at < code.length; at++) {
    const character = code.charAt(at);
    depth += Number('([{'.includes(character)) - Number(')]}'.includes(character));
    const endsLine =
      character === '\n' && !/^\s*[{.]/.test(code.slice(at)) && !/(?:=>|=) *$/.test(code.slice(from, at));
    if (depth < 0 || (depth === 0 && (',;'.includes(character) || endsLine))) return at;
    if (depth === 0 && character === '}') return at + 1;
  }
  return code.length;
}
