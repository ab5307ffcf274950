import { expect, test } from 'vitest';
import { describeSecret, findSecrets } from '../../src/secrets/find.ts';
import { noise, OTHER_TOKEN, SECRETS, TOKEN } from './fakes.ts';

const find = async (text: string, before?: string) =>
  (await findSecrets([{ path: 'a', text, readBefore: before === undefined ? undefined : async () => before }])).map(
    describeSecret,
  );

test('each format is found once, on its line, and no part of it is shown', async () => {
  const found = await findSecrets(SECRETS.map((secret, index) => ({ path: String(index), text: `é\n${secret}\n` })));
  expect(found.map(({ path, line }) => [Number(path), line])).toEqual(SECRETS.map((_, index) => [index, 2]));
  for (const [index, secret] of SECRETS.entries()) {
    const pieces = secret.match(/(?=\w*\d)\w{12}/g) ?? [];
    expect(pieces.filter((piece) => JSON.stringify(found[index]).includes(piece))).toEqual([]);
  }
});

test.each([
  `ghp_${'x'.repeat(36)}`,
  `ghp_${'0'.repeat(36)}`,
  `ghp_YOUR_TOKEN_GOES_HERE_${noise(15)}`,
  `AKIA${'IOSFODNN7EXAMPLE'}`,
  `aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/${'bPxRfiCYEXAMPLEKEY'}`,
  'xoxb-your-bot-token',
  'xoxb-123-456',
  'postgres://postgres:postgres@localhost:5432/shop',
  'postgres://shop:devpass@db/shop',
  'postgres://app:${DB_PASSWORD}@db.shop.io/shop',
  'mysql://app:<password>@db.shop.io/shop',
  'password = "correct-horse-battery"',
  'password: "TestPassword123!"',
  'const secret = process.env.SESSION_SECRET_V2',
  'apiKey = getApiKeyFromVault2',
  'API_KEY=change-me-before-deploying',
  `"integrity": "sha512-${noise(86)}=="`,
  '-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----',
])('%s is no secret', async (text) => {
  expect(await find(text)).toEqual([]);
});

test('only the lines that a change adds count, whatever their endings', async () => {
  expect(await find(`new\r\n${TOKEN}\r\n${OTHER_TOKEN}\r\n`, `${TOKEN}\n`)).toEqual(['a:3: GitHub Token (ghp_****)']);
});

test('a disable comment hides a secret only if it was there before the change', async () => {
  const comment = '// secretlint-disable\n';
  expect(await find(comment + TOKEN, comment)).toEqual([]);
  expect(await find(comment + TOKEN, '')).toHaveLength(1);
  expect(await find(`${TOKEN} // secretlint-disable-line`, '')).toHaveLength(1);
});

test('a disable comment does not reach into the next file', async () => {
  const texts = [
    `// secretlint-disable\n// secretlint-disable\n${TOKEN}`,
    TOKEN,
    '// secretlint-disable @secretlint/secretlint-rule-github\nghp_',
    TOKEN,
    'ghp_ // secretlint-disable-next-line',
    TOKEN,
  ];
  const found = await findSecrets(texts.map((text, index) => ({ path: String(index), text })));
  expect(found.map(({ path }) => path)).toEqual(['1', '3', '5']);
});
