import { expect, test } from 'vitest';
import { maskedExcerpt, maskSecrets } from '../../src/text/mask-secrets.ts';
import { SECRETS } from '../secrets/fakes.ts';

// Put together here, so that no scanner takes this file for a leak.
const BODY = 'a1B2'.repeat(9);
const keyBlock = (kind: string, body: string) => `-----BEGIN ${kind}-----\n${body}\n-----END ${kind}-----`;

test.each([
  [`gh auth ghp_${BODY} x`, 'gh auth ghp_**** x'],
  [`npm_${BODY}`, 'npm_****'],
  [`AKIA${'A1'.repeat(8)}`, 'AKIA****'],
  ['psql postgres://me:p@ss@db/shop', 'psql postgres://me:****@db/shop'],
  ['curl -s -u me:hunter2 example.com', 'curl -s -u me:**** example.com'],
  [`curl -H "Authorization: Bearer ${BODY}"`, 'curl -H "Authorization: Bearer ****"'],
  [`curl -H 'X-Api-Key: ${BODY}'`, "curl -H 'X-Api-Key: ****'"],
  ['DB_PASS=hunter2 npm start', 'DB_PASS=**** npm start'],
  ['{"password": "a \\" b", "user": "me"}', '{"password": ****, "user": "me"}'],
  ['password: hunter2', 'password: ****'],
  ['login --token abcdef; ls', 'login --token ****; ls'],
  [`a ${keyBlock('RSA PRIVATE KEY', BODY)} b`, 'a PRIVATE KEY **** b'],
  [`a ${keyBlock('PGP PRIVATE KEY BLOCK', BODY)} b`, 'a PRIVATE KEY **** b'],
])('a secret is masked and its surroundings stay (%#)', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  'npm_config_registry_address=x hf_hub_download_everything()',
  'TOKEN=$GITHUB_TOKEN API_KEY="$KEY" npm publish',
  'docker run -u 1000:1000 image',
  'function check(token: string) { return token===other }',
  'git clone ssh://git@example.com:22/shop',
])('%s holds no secret', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('an excerpt shows no part of a secret that its limit cuts through', () => {
  expect(maskedExcerpt('open https://me:hunter2hunter2@example.com/long/path', 22)).toBe('open https://me:****@…');
});

test('an excerpt shows no half of a secret that masking brought into view', () => {
  const text = `${keyBlock('PRIVATE KEY', 'A'.repeat(520))} https://me:${'hunter2'.repeat(9)}@example.com`;
  expect(maskedExcerpt(text, 100)).toBe('PRIVATE KEY ****…');
});

test('an excerpt keeps short text, and does not cut an emoji in half', () => {
  expect([maskedExcerpt('abcd', 4), maskedExcerpt('ab😀cd', 4)]).toEqual(['abcd', 'ab…']);
});

test.each(Object.entries(SECRETS))(
  'what the commit gate takes for a secret is masked in logs too: %s',
  (_name, secret) => {
    expect(maskSecrets(`echo ${secret} >> notes`)).not.toContain(secret);
  },
);
