import { createHash, generateKeyPairSync } from 'node:crypto';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const HEX = '0123456789abcdef';

/** Looks random and is the same in every run. Built here so that nothing like a secret is committed. */
export function noise(length: number, alphabet = `${LETTERS}0123456789`, seed = ''): string {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}${seed}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

export const TOKEN = `ghp_${noise(36)}`;
export const OTHER_TOKEN = `ghp_${noise(36, undefined, 'other')}`;
export const PRIVATE_KEY = String(
  generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' }),
);

const url = (scheme: string): string => `${scheme}://deploy:${noise(14)}@db.shop.io/shop`;

/** One for every format that paqad finds. */
export const SECRETS: readonly string[] = [
  TOKEN,
  `github_pat_${noise(82)}`,
  `glpat-${noise(20)}`,
  `xoxb-${noise(12, '0123456789')}-${noise(13, '0123456789')}-${noise(24)}`,
  `https://hooks.slack.com/services/T${noise(8)}/B${noise(9)}/${noise(24)}`,
  `sk-${noise(20)}T3BlbkFJ${noise(20)}`,
  `sk-ant-api03-${noise(93)}AA`,
  `gsk_${noise(52)}`,
  `hf_${noise(34, LETTERS)}`,
  `lin_api_${noise(40)}`,
  `ntn_${noise(11, '0123456789')}${noise(35)}`,
  `SG.${noise(22)}.${noise(43)}`,
  `shpat_${noise(32, HEX)}`,
  `glc_${noise(40)}`,
  `glsa_${noise(32)}_${noise(8, HEX)}`,
  `ops_${btoa(JSON.stringify({ key: noise(90) }))}`,
  `hvs.${noise(95)}`,
  `vcp_${noise(40)}`,
  `dapi${noise(32, HEX)}`,
  `dckr_pat_${noise(27)}`,
  `figd_${noise(40)}`,
  `npm_${noise(36)}`,
  `AKIA${noise(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`,
  `aws_secret_access_key = ${noise(40)}`,
  `sk_live_${noise(24)}`,
  `whsec_${noise(32)}`,
  `AIza${noise(35)}`,
  `GOCSPX-${noise(28)}`,
  `pypi-Ag${noise(60)}`,
  `AccountKey=${noise(86)}==`,
  `DB_PASSWORD=${noise(20)}`,
  `apiKey: '${noise(32, HEX)}',`,
  `//registry.npmjs.org/:_authToken=${noise(30)}`,
  ...['postgres', 'mysql', 'mongodb+srv', 'https', 'redis', 'postgresql+psycopg2'].map(url),
  PRIVATE_KEY,
  PRIVATE_KEY.replaceAll('\n', '\r\n'),
  JSON.stringify({ private_key: PRIVATE_KEY }),
];
