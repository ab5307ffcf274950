import { resolve } from 'node:path';
import { realPath } from '../../project/checkout.ts';
import { listFeeders } from '../files/piped.ts';
import { findPlace } from '../files/places.ts';
import { seeThroughLaunchers } from '../commands/judge.ts';
import { matchesPattern, type Command } from '../commands/pattern.ts';
import type { Hit, Scene } from '../scene.ts';
import { readInput, readScript } from './inputs.ts';
import { judgeMongo, judgeOtherStore, judgeRedis } from './other-stores.ts';
import { judgeSql } from './statements.ts';
import type { Dialect } from './tokenize.ts';

/** Programs that run the SQL they are given, as patterns of commands/pattern.ts. */
export const CLIENTS: Readonly<Record<Dialect, readonly string[]>> = {
  postgres: [
    'psql|pgcli',
    'cockroach sql',
    'heroku pg:psql|psql',
    'supabase db query|execute',
    'fly(ctl)? pg|postgres connect',
  ],
  mysql: ['mysql|mariadb|mycli|mysqlsh', 'pscale shell', 'wp db query', 'drush sqlq|sql[:-]query', 'dolt sql'],
  standard: [
    'sqlite3?|litecli|sqlite-utils|duckdb|usql|sqlcmd|osql|isql|sqlplus|cqlsh|snowsql|trino|presto|spark-sql|hive|beeline|influx|db2',
    '(?!.*(fluff|fmt|format|lint|glot|dump|check|pars))(.*sql(sh|cl|line|-?cli|-client)?)|impala-shell|crash',
    'curl|https? ** \\S*:8123\\S*',
    'clickhouse(-client)?',
    'snow sql',
    'bq query',
    'wrangler d1 execute',
    'turso db shell',
    'prisma db execute',
    'typeorm query',
    'rails db|dbconsole',
    'manage\\.py|django-admin dbshell',
    'artisan db',
    'console dbal:run-sql|doctrine:query:sql',
    'aws athena|rds-data|redshift-data',
    'gcloud sql|spanner',
  ],
};

const FILE_OPTION = /^(?:-f|--file|-i|-init|--queries-file)$/;
const INCLUDE = /^[ \t]*(?:\\ir?|\\include|\\\.|\.read|source)[ \t]+['"]?([^\s;'"]+)/gim;

/** Judges whatever a database client is given: as an argument, on its input or in a file. */
export function judgeDatabaseClient(scene: Scene): Hit[] {
  const command = seeThroughLaunchers(scene.invocation);
  const { program, args } = command;
  if (args.includes('--help')) return [];
  if (/^(?:redis|valkey|keydb)-cli$/.test(program)) return judgeRedis(scene);
  if (/^mongo(?:sh)?$/.test(program)) return listTexts(scene, args, /\.js$/).flatMap(judgeMongo);
  const stored = judgeOtherStore(scene);
  if (stored) return stored;
  const dialect = findDialect(command);
  if (!dialect || args.some((arg) => /^(?::memory:|--dry[-_]run)$/.test(arg))) return [];
  if (/^(?:sqlite3?|duckdb)$/.test(program) && isScratchDatabase(scene)) return [];
  const texts = listTexts(scene, args, /\.[cp]?sql$/i);
  const included = texts.flatMap((text) =>
    [...text.matchAll(INCLUDE)].flatMap(([, name = '']) => readScript(scene, name)),
  );
  return [...texts, ...included, ...listGenerated(scene, texts)].flatMap((sql) =>
    judgeSql(sql, dialect, scene.rowThreshold),
  );
}

export function isDatabaseClient(command: Command): boolean {
  return /^(?:mongo(?:sh)?|redis-cli)$/.test(command.program) || findDialect(command) !== undefined;
}

function findDialect(command: Command): Dialect | undefined {
  return (Object.keys(CLIENTS) as Dialect[]).find((name) =>
    CLIENTS[name].some((pattern) => matchesPattern(pattern, command)),
  );
}

/** A query may print statements, which `\gexec` or a second client then runs. */
function listGenerated(scene: Scene, texts: readonly string[]): string[] {
  const [feeder] = listFeeders(scene, scene.invocation);
  if (feeder?.args.includes('sqlflush')) return ['TRUNCATE every_table'];
  const queries = [
    ...texts.filter((text) => text.includes('\\gexec')),
    ...(feeder && isDatabaseClient(feeder) ? feeder.args : []),
  ];
  return queries
    .flatMap((query) => query.match(/(?<=')(?:drop|truncate) [^']*/gi) ?? [])
    .map((start) => `${start} name`);
}

function isScratchDatabase({ invocation: { args, cwd }, root }: Scene): boolean {
  const file = args.find((arg) => !arg.startsWith('-')) ?? '';
  return (
    cwd !== undefined &&
    /^[^\s$]+\.\w+$/.test(file) &&
    findPlace(realPath(resolve(cwd, file)), root).kind === 'temporary'
  );
}

/** Any argument may be the statement, so no client's options need to be known. */
function listTexts(scene: Scene, args: readonly string[], scriptName: RegExp): string[] {
  const fromArgs = args.flatMap((arg, index) => {
    const previous = args[index - 1] ?? '';
    const values = [arg, arg.replace(/^--[\w-]+=|^-[a-zA-Z]|^@/, ''), arg.replace(/^-[a-zA-Z]*?[ce]/, '')];
    if (/^(?:-o|--output|-L|--log-file)$/.test(previous)) return [];
    const isFile = (value: string): boolean => FILE_OPTION.test(previous) || scriptName.test(value);
    const substituted = /^\$\((?:cat |< ?)([^\s()]+)\)$/.exec(arg)?.[1];
    if (substituted) return readScript(scene, substituted);
    return [...new Set(values)].flatMap((value) => (isFile(value) ? [value, ...readScript(scene, value)] : value));
  });
  return [...fromArgs, ...readInput(scene)];
}
