const MASK = '****';

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g;
const VENDOR_TOKEN =
  /\b(gh[pousr]_|github_pat_|glpat-|npm_|xox[abeprs]-|sk-|[sr]k_(?:live|test)_|AKIA|ASIA|AIza|hf_|SG\.|shp(?:at|ss|ca|pa)_|lin_api_|eyJ)[\w.+/=-]{16,}/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]*:)[^\s/@]+(?=@)/g;
const CREDENTIAL_HEADER = /(\b(?:Bearer|Authorization:\s*(?:Basic|token))\s+)[\w.+/=~-]{8,}/gi;
const NAMED_SECRET =
  /((?:password|passwd|secret|token|(?:api|access|private|secret)[_-]?key)["']?(?:=|\s=\s|:\s?(?=["']))|--(?:password|token|secret|api-key) )("[^"\n]+"|'[^'\n]+'|[^\s"'&;|$][^\s"'&;|]{3,})/gi;

/** Hides what looks like a credential. A few patterns, because every hook runs this; scanning files is secretlint's job. */
export function maskSecrets(text: string): string {
  return text
    .replace(PRIVATE_KEY, `PRIVATE KEY ${MASK}`)
    .replace(VENDOR_TOKEN, `$1${MASK}`)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(CREDENTIAL_HEADER, `$1${MASK}`)
    .replace(NAMED_SECRET, `$1${MASK}`);
}

/** Masks, then shortens, so that a secret cut in half is still recognised. */
export function maskedExcerpt(text: string, limit: number): string {
  const masked = maskSecrets(text.slice(0, limit + 500));
  return masked.length > limit || text.length > limit + 500 ? `${masked.slice(0, limit - 1)}…` : masked;
}
