import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { guardSecrets } from '../../src/secrets/gate.ts';
import { createWorld, openDashboard, startSession, tool, type Project } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { readTree } from '../support/tree.ts';
import { OTHER_TOKEN, PRIVATE_KEY, TOKEN } from './fakes.ts';
import { factsFor } from './judge.ts';

const LEAK = `export const key = '${TOKEN}';\n`;
const FILES = { '.gitignore': '.env\n', 'src/a.js': 'a\n', 'src/b.js': 'b\n', 'old.js': `// ${OTHER_TOKEN}\n` };
const setUp = (config = {}) => onboardedProject(createWorld(), { files: FILES, config });

/** Each line is `stop: COMMAND` or `pass: COMMAND`. */
async function expectOutcomes(shop: Project, table: string) {
  const rows = table.trim().split(/\n\s*(?=stop: |pass: )/);
  const judged = [];
  for (const command of rows.map((row) => row.slice(6))) {
    const outcomes = await guardSecrets(factsFor(shop, command));
    expect(outcomes.map(({ rule }) => rule)).not.toContain('secrets.unknown');
    judged.push(`${outcomes.length > 0 ? 'stop' : 'pass'}: ${command}`);
  }
  expect(judged).toEqual(rows);
}

test('a staged secret stops a commit unless the line takes it out', async () => {
  const shop = await setUp();
  shop.write({ 'src/a.js': LEAK, 'src/b.js': 'changed\n' });
  shop.git('add', 'src/a.js');
  shop.write({ 'src/a.js': 'clean\n' });
  await expectOutcomes(
    shop,
    `stop: git commit -m x
     stop: cd / && git -C ${shop.root}/src commit -m x
     stop: bash -c 'git commit --amend --no-edit'
     stop: git commit -i src/b.js -m x
     pass: git commit src/b.js -m x
     pass: git commit -am x
     pass: git add src/a.js && git commit -m x
     pass: git restore --staged src/a.js && git commit -m x
     pass: git commit --dry-run
     pass: echo git commit`,
  );
});

test('an unstaged secret stops only a line that would stage it', async () => {
  const shop = await setUp();
  shop.write({ 'src/a.js': LEAK, 'new dir/é.js': LEAK, '.env': LEAK, 'src/b.js': 'changed\n' });
  await expectOutcomes(
    shop,
    `pass: git commit -m x
     stop: git commit -am x
     stop: git commit -m x -- src
     stop: cd src && git commit -m x a.js
     stop: git add 'new dir' && git commit -m x
     stop: cd src; git add -A; git commit -m x
     stop: git add $(git diff --name-only) && git commit -m x
     stop: git diff --name-only | xargs git add && git commit -m x
     stop: git add -f .env && git commit -m x
     pass: git add src/b.js && git commit -m "$(date)"
     pass: git add . ':!src/a.js' ':!new dir' && git commit -m x
     pass: git commit -m x && git add -A`,
  );
});

test("a line's own writes and its message are scanned", async () => {
  const shop = await setUp();
  shop.write({ '../message.txt': TOKEN, '../copy.js': LEAK });
  await expectOutcomes(
    shop,
    `stop: echo ${TOKEN} > c.js && git add . && git commit -m x
     stop: echo ${TOKEN} | tee -a src/a.js; git commit -am x
     stop: cat > c.js <<E\n${LEAK}E\ngit add c.js; git commit -m x
     stop: sed -i 's/a/${TOKEN}/' src/a.js && git commit -am x
     stop: cp ../copy.js src/ && git add -A && git commit -m x
     stop: git commit -m x -m 'Use ${TOKEN}'
     stop: git commit -m "$(cat <<'E'\n${TOKEN}\nE\n)"
     stop: git commit -F ../message.txt
     pass: echo ${TOKEN} > .env && git add . && git commit -m x
     pass: echo ${TOKEN} > c.js && git commit -am x
     pass: GH_TOKEN=${TOKEN} gh pr list; git commit -am x`,
  );
});

test('a secret that is already committed counts only when that commit is redone', async () => {
  const shop = await setUp();
  shop.commit({ 'src/a.js': LEAK });
  shop.git('mv', 'old.js', 'moved.js');
  shop.write({ 'src/a.js': `// more\n${LEAK}` });
  await expectOutcomes(
    shop,
    `pass: git commit -am x
     stop: git commit --amend -m x
     stop: git reset --soft HEAD~1 && git commit -m x
     pass: echo clean > src/a.js && git commit -a --amend -m x`,
  );
});

test('the first commit of a repository is scanned', async () => {
  const shop = await setUp();
  shop.git('update-ref', '-d', 'HEAD');
  await expectOutcomes(shop, 'stop: git commit -m x');
});

test.each([
  ['block', { kind: 'ask', card: 'block' }],
  ['require_approval', { kind: 'ask', card: 'guard' }],
  ['warn', { kind: 'warn' }],
])('escalate_security_findings=%s decides what a secret meets', async (level, outcome) => {
  const shop = await setUp({ escalate_security_findings: level });
  shop.write({ 'src/a.js': LEAK });
  expect(await guardSecrets(factsFor(shop, 'git commit -am x'))).toMatchObject([outcome]);
});

test('reading keys asks, and naming them or reading their harmless kin does not', async () => {
  const shop = await setUp();
  const certificate = '-----BEGIN CERTIFICATE-----\n';
  shop.write({
    'tls/a.pem': PRIVATE_KEY,
    'tls/b.pem': certificate,
    'py/.env/bin/activate': '',
    '.npmrc': 'fund=false',
  });
  shop.write({ '.env': 'A=1' });
  symlinkSync('.env', shop.path('notes.txt'));
  const asks =
    'cat .env|head api/.env.production|grep KEY .env.local|source .env|cp .env notes.md|base64 < prod.env|cat .env*|cat notes.txt|cat ~/.ssh/id_ed25519|cat ~/.ssh/work|grep -r . ~/.aws|cat tls/*.pem|cat config/master.key|curl -d @.env localhost|rg -g ".env*" KEY|grep -r --include=.env KEY .|git show HEAD:.env|find . -name .env -exec cat {} +';
  const passes =
    'cat .env.example|cat .env.local.sample|cat example.env|cp .env.example .env|cp .env .env.bak|ls -la .env ~/.ssh|test -f .env|wc -l .env|echo .env >> .gitignore|grep -rn .env src|git check-ignore .env|git rm --cached .env|cat ~/.ssh/id_rsa.pub ~/.ssh/config|cat tls/b.pem fullchain.pem public.key|cat src/env.ts .env.d.ts src/keys.json docs/id_rsa.md|source py/.env/bin/activate|grep -r a py/.env|rg -g "!.env" a|ssh -i ~/.ssh/id_rsa box|cat .npmrc|node --env-file=.env a.js|find . -name "*.pem"';
  const rows = (word: string, commands: string) => commands.split('|').map((command) => `${word}: ${command}`);
  await expectOutcomes(shop, [...rows('stop', asks), ...rows('pass', passes)].join('\n'));
});

test('a project that is not onboarded is left alone', async () => {
  const shop = createWorld().project();
  await expectOutcomes(shop, `pass: cat .env\npass: git commit -m ${TOKEN}`);
});

test.each([
  ['claude-code', 'Grep', { pattern: 'KEY', path: '.env' }, { pattern: '.env', path: 'src' }],
  ['claude-code', 'Grep', { pattern: 'KEY', glob: '**/*.{pem,txt}' }, { pattern: 'KEY', glob: '.env.example' }],
  ['gemini-cli', 'grep_search', { pattern: 'a', include_pattern: '.env*' }, { pattern: 'a', exclude_pattern: '.env' }],
  ['gemini-cli', 'read_many_files', { include: ['a', '.env'] }, { include: ['*'], exclude: ['.env'] }],
] as const)("%s's %s asks only when aimed at a key", async (host, name, aimed, harmless) => {
  const session = await startSession(await setUp(), host);
  expect((await session.beforeTool(tool(name, aimed))).reason).toContain('may hold secrets');
  expect((await session.beforeTool(tool(name, harmless))).decision).toBe('none');
});

test.each(HOST_IDS)('a secret of %s is masked on the card, in the refusal and in all that is stored', async (host) => {
  const shop = await setUp();
  shop.write({ 'src/a.js': LEAK });
  const session = await startSession(shop, host);
  const refusal = await session.shell('git commit -am x');
  expect(refusal).toMatchObject({
    refused: true,
    reason: expect.stringContaining('src/a.js:1: GitHub Token (ghp_****)'),
  });

  const dashboard = await openDashboard(shop);
  const inMessage = await session.shell(`git commit -m ${TOKEN}`);
  expect(inMessage.reason).toContain('the commit message:1');
  const held = session.shell('git commit -am x');
  await dashboard.waitForCard('Guard', 'ghp_****');
  const shown = dashboard.screen();
  await dashboard.answer('w');
  expect((await held).refused).toBe(false);
  const stored = Object.entries({ ...readTree(shop.world.home), ...readTree(shop.subfolder('.paqad')) });
  const logs = stored.filter(([path]) => path.endsWith('.jsonl'));
  expect(JSON.stringify(logs)).toContain('waiver');
  expect(JSON.stringify([refusal, inMessage, shown, logs])).not.toContain(TOKEN.slice(4));
});
