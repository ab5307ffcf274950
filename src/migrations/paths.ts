const CODE = String.raw`\.(?:rb|py|php|[cm]?[jt]s|go|exs|cs|java|kt|rs|xml|ya?ml)`;

const MIGRATIONS = [
  // Prisma, Drizzle, Diesel, Supabase, goose, dbmate and plain SQL.
  String.raw`(?:^|/)(?:(?:[\w-]+[_-])?migrat(?:e|ions?)|drizzle|db/changelog|evolutions)/(?:.+/)?[^/]+\.sql$`,
  String.raw`(?:^|/)(?:db|database|sql|schema)/(?:(?!seeds?/|quer)[^/]+/)?\d+[_-][^/]+\.sql$|\.(?:up|down)\.sql$`,
  // Flyway.
  String.raw`(?:^|/)(?:[VUB]\d[\d._]*|R)__[^/]+\.(?:sql|java|kt)$`,
  // Rails, Django, Laravel, Knex, Sequelize, TypeORM, Doctrine, Ecto and Entity Framework number theirs.
  String.raw`(?:^|/)(?:(?:\w+_)?migrat(?:e|ions?)|db/changelog)/(?:[^/]+/)?(?:Version|Migration|m)?\d{3}[^/]*${CODE}$`,
  // Alembic.
  String.raw`(?:^|/)(?:alembic\w*|migrations?|db)/versions/(?:.+/)?[^/]+\.py$`,
];
const MIGRATION = new RegExp(MIGRATIONS.join('|'), 'i');
/** Every pattern above needs one of these. It spares most of a large checkout the slower test. */
const MAY_BE_MIGRATION = /migrat|\.sql$|__|db\/changelog|\/versions\//i;
const NOT_OWN = /(?:^|\/)(?:node_modules|vendor|site-packages)\/|\.(?:test|spec|d|Designer)\.\w+$|__init__\.py$/;

/** Whether a path, with forward slashes, is where a framework keeps a migration. */
export function isMigration(path: string): boolean {
  return MAY_BE_MIGRATION.test(path) && MIGRATION.test(path) && !NOT_OWN.test(path);
}

export function isPrismaSchema(path: string): boolean {
  return path.endsWith('.prisma') && !NOT_OWN.test(path);
}
