const MASK = '****';
/** How far past an excerpt's limit the end of a secret is looked for. */
const LOOKAHEAD = 500;

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|$)/g;
const VENDOR_TOKEN =
  /\b(gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|sk-|[sr]k_(?:live|test)_|whsec_|AIza|ya29\.|SG\.|shp(?:at|ss|ca|pa)_|lin_api_|gsk_|ntn_|glc_|glsa_|ops_(?=ey)|hv[sbr]\.|vc[piark]_|dapi(?=[\da-f]{32})|dckr_pat_|figd_|GOCSPX-|pypi-(?=Ag)|eyJ|(?:npm_|hf_)(?=[a-zA-Z\d]{30})|(?:AKIA|ASIA)(?=[A-Z\d]{16})|hooks\.slack\.com\/services\/)[\w.+/=-]{16,}/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]*:)[^\s/]+(?=@)/g;
const CURL_PASSWORD = /(\bcurl\b[^\n|;&]{0,200}?\s(?:-u|--user)[ =]?["']?[^\s:"']{0,100}:)[^\s"'$][^\s"']*/g;
const CREDENTIAL_HEADER =
  /(\bBearer\s+|\bAuthorization:\s*(?:Basic|token)\s+|-(?:key|token):\s*)(?=[\w.+/=~-]{8})[\w.+/=~-]+/gi;
// A value that starts with `$` names a secret without giving it away.
const NAMED_SECRET =
  /((?:password|passwd|passphrase|_pass|secret|token|(?:api|access|account|private|secret)[_-]?key)["']?(?:=|\s=\s|:\s?(?=["'])|:\s(?=\S{0,40}\d))|--(?:password|token|secret|api-key) )("(?!\$)(?:[^"\n]|(?<=\\)"){1,500}"?|'[^'\n]+'?|[^\s"'&;|$=][^\s"'&;|]{3,})/gi;
/** Each match of the last two patterns holds one of these. */
const CREDENTIAL_WORDS = ['pass', 'secret', 'token', 'key', 'bearer', 'authorization'];

/** Hides what looks like a credential. A few patterns, because every hook runs this; scanning files is secretlint's job. */
export function maskSecrets(text: string): string {
  // A pattern is compiled when first used, so a hook pays only for those that its text could match.
  let masked = text.includes('PRIVATE KEY') ? text.replace(PRIVATE_KEY, `PRIVATE KEY ${MASK}`) : text;
  if (text.includes('://')) masked = masked.replace(URL_PASSWORD, `$1${MASK}`);
  if (text.includes('curl')) masked = masked.replace(CURL_PASSWORD, `$1${MASK}`);
  if (/[\w.+/=-]{19}/.test(text)) masked = masked.replace(VENDOR_TOKEN, `$1${MASK}`);
  const lower = text.toLowerCase();
  if (!CREDENTIAL_WORDS.some((word) => lower.includes(word))) return masked;
  return masked.replace(CREDENTIAL_HEADER, `$1${MASK}`).replace(NAMED_SECRET, `$1${MASK}`);
}

/** Masks, then shortens, so that a secret cut in half is still recognised. */
export function maskedExcerpt(text: string, limit: number): string {
  const cut = text.length > limit + LOOKAHEAD;
  const masked = maskSecrets(text.slice(0, limit + LOOKAHEAD));
  if (!cut && masked.length <= limit) return masked;
  // Masking shortens, which can bring the end into view, and the last word there may be half a secret.
  const endsInView = cut && masked.length < limit + LOOKAHEAD / 2;
  const trusted = endsInView
    ? masked.slice(0, Math.max(masked.lastIndexOf(' '), masked.indexOf(MASK) + MASK.length))
    : masked;
  return `${trusted.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}
