const HINTS = [
  /gh[pousr]_|github_pat_|glpat-|xox[abopr]-|xapp-|hooks\.slack\.com|T3BlbkFJ|sk-ant-|gsk_|hf_|lin_api_|ntn_|SG\./,
  /shp(?:pa|ca|at|ss)_|glc_|glsa_|ops_ey|hv[sbr]\.|vc[piark]_|dapi[\da-fA-F]{8}|dckr_pat_|figd_|npm_\w{36}/,
  /AKIA|ASIA|k_live_|whsec_|AIza|GOCSPX-|pypi-Ag|AccountKey=|PRIVATE KEY|:\/\/[^\s:/]{0,256}:[^\s/@]{1,256}@/,
];
const VENDOR_HINT = new RegExp(HINTS.map(({ source }) => source).join('|'));
const NAME_HINT = /(?:pass(?:word|wd)|secret|token|key)(?:_base)?["']?\s*(?::=|=>|[:=])\s*["']?[^\s"']{12}/i;

/** One quick pass that every rule's findings also match, so that most text never meets secretlint. */
export function mayHoldSecret(text: string): boolean {
  return VENDOR_HINT.test(text) || NAME_HINT.test(text);
}
