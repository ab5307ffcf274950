/** Commands that apply migrations, as patterns of guard/commands/pattern.ts, and the files that each would apply. */
export type Migrator = { readonly files: RegExp; readonly patterns: readonly string[] };

export const PRISMA_GENERATES = 'prisma migrate dev !--create-only';

/** `psql -f`, and the other programs that run a file which they are given. */
export const SQL_CLIENTS = [
  'psql|pgcli|mysql|mariadb|mycli|mysqlsh|sqlite3?|litecli|duckdb|usql|sqlcmd|sqlplus|cqlsh|snowsql|clickhouse(-client)?',
  'cockroach|dolt|snow sql',
  'heroku pg:psql|psql',
  'prisma|supabase|turso db execute|query|shell',
  'wrangler d1 execute',
  'rails|artisan|manage\\.py db|dbconsole|dbshell',
];

const OWN_SCRIPT = '(run[-_])?(db[-_])?migrat(e|ions)\\.([cm]?[jt]s|sh|py|rb|php)';
const SQL = /\.sql$/i;
const SCRIPT = /\.(?:[cm]?[jt]s|sql)$/;

export const MIGRATORS: readonly Migrator[] = [
  { files: SQL, patterns: ['prisma migrate deploy|reset', PRISMA_GENERATES] },
  {
    files: /\.rb$/,
    patterns: ['rails|rake ** (app:)?db:(migrate(?!:status|:down)(:.+)?|prepare)', 'hanami db migrate'],
  },
  {
    files: /\.py$/,
    patterns: [
      'manage\\.py|django-admin(\\.py)?|django migrate(_schemas)? !--plan !--check !--fake',
      'alembic|aerich upgrade !--sql',
      'flask db upgrade !--sql',
    ],
  },
  {
    files: /\.php$/,
    patterns: [
      'artisan migrate(:fresh|:refresh)?',
      'console|doctrine-migrations (d(octrine)?:)?(m(igrations)?:)?(m(igrate)?|execute)',
      'phinx|yii migrate',
    ],
  },
  {
    files: /\.(?:sql|java|kt|xml|ya?ml)$/,
    patterns: [
      'flyway ** migrate',
      'liquibase ** update(-?count|-?to-?tag)?',
      'mvnw?|gradlew? ** flyway:migrate|(.*:)?flywayMigrate|liquibase:update',
    ],
  },
  {
    files: SCRIPT,
    patterns: [
      'knex migrate:(latest|up)',
      'sequelize(-cli)? db:migrate',
      'typeorm(-ts-node-.+)?|cli\\.js|ace|mikro-orm(-esm)? migration:(run|up|fresh|refresh)',
      'drizzle-kit|payload migrate',
      'kysely migrate(:latest|:up)',
      'kysely migrate latest|up',
      'node-pg-migrate|db-migrate|migrate-mongo up|redo',
    ],
  },
  {
    files: /\.(?:sql|go|rs)$/,
    patterns: [
      'goose|migrate|dbmate|sql-migrate ** up(-to|-by-one)?|redo|goto',
      'dbmate|tern migrate',
      'diesel|sqlx migration|migrate run|redo',
      'cargo sqlx migrate run',
      'atlas migrate apply',
      'supabase db push|reset',
      'supabase migration up',
      'wrangler d1 migrations apply',
      'hasura migrate apply',
    ],
  },
  { files: /\.exs$/, patterns: ['mix ** ecto\\.(migrate|setup|reset),?'] },
  { files: /\.cs$/, patterns: ['dotnet ef database update'] },
  { files: /./, patterns: [`${OWN_SCRIPT} $`, `${OWN_SCRIPT} up|latest|run|deploy|apply`] },
];

/** Commands that write a new migration. */
export const GENERATORS = [
  'manage\\.py|django-admin makemigrations !--check',
  'rails g|generate migration|model|scaffold|resource',
  'alembic revision',
  'flask db migrate|revision',
  'artisan make:migration',
  'drizzle-kit generate',
  'prisma migrate dev --create-only',
  'knex migrate:make',
  'typeorm(-ts-node-.+)?|sequelize(-cli)? migration:(generate|create)',
];

/** For a task whose recipe cannot be read, as with `just migrate`. */
export const MIGRATING_TASK = /^(?:db[:_-])?migrate(?:[:_-](?:up|run|latest|deploy|db))?$/;
