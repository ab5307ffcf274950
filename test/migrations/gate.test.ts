import { expect, test } from 'vitest';
import { readLedger } from '../../src/ledger/ledger.ts';
import { guardMigrations } from '../../src/migrations/gate.ts';
import { TOKEN } from '../secrets/fakes.ts';
import { factsFor } from '../secrets/judge.ts';
import { createWorld, openDashboard, startSession, type Project } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const PATH = 'db/migrations/002_drop.sql';
const RISKY = 'CREATE TABLE notes (id int);\nALTER TABLE users DROP COLUMN email;\n';
const DEPLOY = 'npx prisma migrate deploy';
const scripts = { db: 'npm run apply', apply: 'prisma migrate deploy', migrate: 'prisma migrate status' };
const FILES = {
  'db/migrations/001_start.sql': 'CREATE TABLE users (email text);\n',
  'package.json': JSON.stringify({ scripts }),
  Makefile: 'up:\n\talembic upgrade head\n',
};

const setUp = (config = {}) => onboardedProject(createWorld(), { files: FILES, config });
const judge = async (shop: Project, command = DEPLOY) =>
  (await guardMigrations(factsFor(shop, command))).map((found) => ('card' in found ? found.card : found.kind)).join();
const listReviews = (shop: Project) => readLedger(shop.root).filter(({ type }) => type === 'migration-review');

test('commands that apply a new migration ask, and their look-alikes pass', async () => {
  const shop = await setUp();
  const others = [
    'db/migrate/2027_a.rb',
    'a/migrations/0002_a.py',
    'database/migrations/2027_a.php',
    'migrations/2027_a.js',
  ];
  shop.write(Object.fromEntries([PATH, ...others].map((path) => [path, '\n'])));
  const asks = `${DEPLOY};pnpm prisma migrate dev;bin/rails db:migrate;bundle exec rake db:create db:migrate;python manage.py migrate;docker compose exec web python manage.py migrate;php artisan migrate --force;uv run alembic upgrade head;flyway -url=a migrate;./mvnw flyway:migrate;npx knex migrate:latest;npx sequelize-cli db:migrate;npx typeorm migration:run -d a.ts;npx drizzle-kit migrate;goose -dir db/migrations postgres a up;migrate -path db -database a up;npm run db;make up;just migrate;node scripts/migrate.js;psql -f ${PATH};psql --file=${PATH};mysql shop < ${PATH};cat db/migrations/* | psql;sqlite3 a.db ".read ${PATH}";cd db && psql -c "$(cat migrations/002_drop.sql)";docker exec -i db psql < ${PATH}`;
  const passes = `npx prisma migrate status;npx prisma generate;npx prisma migrate dev --create-only;rails db:migrate:status;rails g migration A;python manage.py makemigrations;python manage.py showmigrations;python manage.py migrate --plan;php artisan migrate:status;php artisan migrate --pretend;alembic upgrade head --sql;flyway info;goose status;npm run migrate;npm install migrate;node scripts/migrate.js status;psql -f db/migrations/001_start.sql;cat ${PATH};git commit -m "rails db:migrate";dotnet ef database update;npm test`;
  const expected = [...asks.split(';').map((each) => [each, 'guard']), ...passes.split(';').map((each) => [each, ''])];
  const judged = [];
  for (const [command] of expected) judged.push([command, await judge(shop, command)]);
  expect(judged).toEqual(expected);
});

test('a migration stays new once committed, also in a new worktree, until it is on the default remote branch', async () => {
  const shop = await setUp();
  await (await startSession(shop, 'codex-cli')).shell('git commit -m x');
  expect(await judge(shop)).toBe('');
  shop.commit({ [PATH]: RISKY });
  expect([await judge(shop), await judge(shop.worktree('fix'))]).toEqual(['guard', 'guard']);
  shop.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  shop.write({ [PATH]: RISKY.replaceAll('\n', '\r\n') });
  expect(await judge(shop)).toBe('');
  shop.write({ 'db/migrations/001_start.sql': 'SELECT 1;' });
  expect(await judge(shop)).toBe('guard');
});

test('a line that writes a migration and runs it is told to take two steps', async () => {
  const shop = await setUp();
  expect(await judge(shop, `echo 'SELECT 1' > ${PATH} && psql -f ${PATH}`)).toBe('refuse');
  expect(await judge(shop, 'python manage.py makemigrations && python manage.py migrate')).toBe('refuse');
  shop.write({ 'prisma/schema.prisma': 'model A {}' });
  expect(await judge(shop, 'npx prisma migrate dev --name a')).toBe('refuse');
  shop.write({ [PATH]: RISKY });
  expect(await judge(shop, 'npx prisma migrate dev --name a')).toBe('guard');
});

test.each([
  [true, 'warn', 'guard', 'guard'],
  [true, 'block', 'guard', 'block'],
  [false, 'warn', '', 'warn'],
  [false, 'require_approval', '', 'guard'],
  [false, 'block', '', 'block'],
])(
  'with review %s and risks at %s, a plain one meets "%s" and a risky one "%s"',
  async (review, level, plain, risky) => {
    const shop = await setUp({ require_db_review_for_migrations: review, escalate_risky_migrations: level });
    shop.write({ [PATH]: 'CREATE TABLE a (id int);' });
    expect(await judge(shop)).toBe(plain);
    shop.write({ [PATH]: RISKY });
    expect(await judge(shop)).toBe(risky);
  },
);

test("neither the host's own prompt nor a ledger row is a review", async () => {
  const shop = await setUp();
  shop.write({ [PATH]: RISKY });
  expect((await (await startSession(shop, 'claude-code')).shell(DEPLOY)).decision).toBe('prompt');
  const refusal = await (await startSession(shop, 'codex-cli')).shell(DEPLOY);
  expect(refusal.reason).toMatch(/no person has reviewed[^]*paqad tui/);
  expect(listReviews(shop)).toEqual([]);
  shop.write({
    '.paqad/ledger/events/2027-01.jsonl': `${JSON.stringify({ v: 1, type: 'migration-review', path: PATH })}\n`,
  });
  expect(await judge(shop)).toBe('guard');
});

test('allowing a held run reviews what the card showed, and an edit asks again', async () => {
  const shop = await setUp();
  shop.write({ [PATH]: RISKY });
  const dashboard = await openDashboard(shop, { rows: 50 });
  const session = await startSession(shop, 'codex-cli');
  await dashboard.waitForCard('Migration');
  const held = session.shell(DEPLOY);
  await dashboard.waitForCard('Guard', '! 2 ALTER TABLE users DROP COLUMN email', 'drops a column');
  shop.write({ [PATH]: `${RISKY}DROP TABLE users;\n` });
  await dashboard.answer('y');
  await dashboard.waitForCard('Guard', '! 3 DROP TABLE users', '1 waiting');
  expect(listReviews(shop)).toEqual([]);
  await dashboard.answer('y');
  expect((await held).refused).toBe(false);
  expect(listReviews(shop)).toMatchObject([{ path: PATH, host: 'codex-cli' }]);
  expect(await judge(shop)).toBe('');
  shop.write({ [PATH]: RISKY });
  expect(await judge(shop)).toBe('guard');
});

test('a waiting migration has a card of its own, which approves only the content that it showed', async () => {
  const shop = await setUp();
  shop.write({ [PATH]: `${RISKY}-- ${TOKEN}\n` });
  const dashboard = await openDashboard(shop);
  await dashboard.waitForCard('Migration', PATH, '! 2 ALTER TABLE', 'ghp_****');
  shop.write({ [PATH]: 'DROP TABLE users;\n' });
  await dashboard.answer('y');
  await dashboard.waitForCard('Migration', '! 1 DROP TABLE users');
  expect(await judge(shop)).toBe('guard');
  await dashboard.answer('y');
  await dashboard.waitForNoCard();
  expect(await judge(shop)).toBe('');
});

test('under block, the card of a risky migration takes a logged waiver', async () => {
  const shop = await setUp({ escalate_risky_migrations: 'block' });
  shop.write({ [PATH]: RISKY });
  const dashboard = await openDashboard(shop);
  await dashboard.waitForCard('Migration', 'waive');
  expect(dashboard.footer()).not.toContain('approve');
  await dashboard.answerInWords('w', 'Backed up');
  await dashboard.waitForNoCard();
  expect(readLedger(shop.root)).toMatchObject([{ type: 'waiver', why: 'Backed up' }, { type: 'migration-review' }]);
});
