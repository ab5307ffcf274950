import { expect, test } from 'vitest';
import { isMigration } from '../../src/migrations/paths.ts';
import { findRisks } from '../../src/migrations/risks.ts';

/** A line that starts with `!` begins a risky statement. */
const MIGRATIONS = {
  'prisma/migrations/20270101_a/migration.sql': `
 /* Warnings: DROP TABLE "User"; */
 -- DROP TABLE a;
 CREATE TABLE "a" (id int NOT NULL, b int REFERENCES b ON DELETE CASCADE ON UPDATE CASCADE);
 INSERT INTO log VALUES ('DROP TABLE a');
 ALTER TABLE a ADD COLUMN c numeric(10,2) NOT NULL DEFAULT 0, ADD COLUMN change int;
 ALTER TABLE a DROP CONSTRAINT k, ALTER COLUMN c DROP NOT NULL, ALTER COLUMN c SET DEFAULT 1;
 DROP INDEX i;
 UPDATE a SET b = 1 WHERE id = 2;
!ALTER TABLE "a"
   DROP COLUMN "b";
!drop table b;
!ALTER TABLE a ADD COLUMN d numeric(10,2) NOT NULL;
!ALTER TABLE a ALTER COLUMN c TYPE int;
!ALTER TABLE a ALTER c SET NOT NULL;
!ALTER TABLE a RENAME COLUMN c TO e;
!ALTER TABLE a MODIFY c int;
!DELETE FROM a;
!TRUNCATE a;
!DO $$ BEGIN DROP TABLE a; END $$;`,
  'db/migrations/001_a.sql': `
 -- +goose Up
!DROP TABLE a;
 -- +goose Down
 DROP TABLE b;`,
  'migrations/1_a.down.sql': ' DROP TABLE a;',
  'src/main/resources/db/migration/V2_1__a.sql': '!DROP TABLE a;',
  'db/migrate/20270101000000_a.rb': `
 class A < ActiveRecord::Migration[7.1]
   def down
     drop_table :b
     execute "DROP TABLE c"
   end
   def up
     # don't drop_table :a
     add_column :a, :b, :string, null: false, default: ""
!    remove_column :users, :email
     execute <<~SQL
!      DELETE FROM users;
     SQL
     reversible do |dir|
       dir.down { drop_table :c }
       dir.down do
         drop_table :c
       end
!      dir.up { rename_table :a, :b }
     end
   end
 end`,
  'shop/migrations/0002_a.py': `
 """Drop table of old carts"""
 def backwards(apps, editor):
     apps.get_model("a", "B").objects.all().delete()
 class Migration(migrations.Migration):
     operations = [
         migrations.AddField("a", "b", models.TextField()),
         migrations.RunSQL("CREATE TABLE a (b int)", "DROP TABLE a"),
         migrations.RunSQL(sql="SELECT 1", reverse_sql="DROP TABLE a"),
!        migrations.RemoveField(model_name="a", name="b"),
!        migrations.RunSQL("DROP TABLE a"),
     ]`,
  'alembic/versions/ab12_a.py': `
 def upgrade() -> None:
!    op.drop_column("a", "b")
 def downgrade() -> None:
     op.drop_table("a")`,
  'database/migrations/2027_01_01_000000_a.php': `
 public function down(): void
 {
     Schema::dropIfExists('a');
 }
 public function up(): void
 {
     // Schema::drop('a');
!    $table->dropColumn('b');
!    $table->string('c', 10)->change();
 }`,
  'migrations/20270101_knex.js': `
 exports.down = (knex) =>
   knex.schema.dropTable('b');
!exports.up = (knex) => knex.schema.dropTable('a');`,
  'migrations/20270101-sequelize.js': `
 module.exports = {
   async down(queries) { await queries.dropTable('b'); },
!  up: async (queries) => { await queries.removeColumn('a', 'b'); },
 };`,
  'src/migration/1700000000000-A.ts': `
 public async up(runner: QueryRunner): Promise<void> {
!  await runner.query(\`ALTER TABLE "a" DROP COLUMN "b"\`);
 }
 public async down(runner: QueryRunner): Promise<void> {
   await runner.query(\`DROP TABLE "a"\`);
 }`,
};

test.each(Object.entries(MIGRATIONS))('%s is a migration, and just its risky statements are marked', (path, marked) => {
  const lines = marked.split('\n');
  const risks = findRisks(path, lines.map((line) => line.slice(1)).join('\n'));
  expect(isMigration(path)).toBe(true);
  expect(risks.map(({ line }) => lines[line - 1])).toEqual(lines.filter((line) => line.startsWith('!')));
});

test.each([
  'src/migrations/inspect.ts',
  'shop/migrations/__init__.py',
  'migrations/env.py',
  'migrations/001_a.test.ts',
  'prisma/migrations/migration_lock.toml',
  'drizzle/meta/0000_snapshot.json',
  'docs/migrations/2027-guide.md',
  'db/schema.sql',
  'db/seeds/01_users.sql',
  'vendor/a/migrations/001_a.php',
])('%s is no migration', (path) => {
  expect(isMigration(path)).toBe(false);
});
