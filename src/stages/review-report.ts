/** What a review says must be dealt with. Each finding is in the reviewer's words. */
export type ReviewReport = {
  readonly blockers: readonly string[];
  readonly security: readonly string[];
  /** The reviewer says that it could not tell. */
  readonly inconclusive: boolean;
};

type Kind = 'blocker' | 'security';
type Finding = { readonly kind: Kind | 'inconclusive'; readonly text: string };

const FINDING_LENGTH = 300;
const MAX_FINDINGS = 50;
const LABEL =
  /^\[?(blockers?|blocking|security)(?: (?:findings?|issues?))?(?: \d+| ?\([^)]*\))?\s*(?:[:\]—–]|- |$)\s*(.*)$/i;
const NOTHING =
  /^(?:there (?:are|were) |i (?:found|see) |found )?(?:(?:none|nothing)(?: (?:found|identified|noted|seen|left|remaining|to report))?|no|n\/a|0|ok|fine|-|not (?:applicable|affected)|no (?:new |known |security )*(?:blockers?|issues?|findings?|concerns?|impact|vulnerabilities)(?: found| identified)?)\s*(?:$|[.,;(])/i;
const MENTIONS: Readonly<Record<Kind, RegExp>> = {
  blocker: /(?<!non-?|ad[- ]|pop-?up )\bblock(?:ers?|ing (?:issue|bug|problem|finding)s?)\b/i,
  security: /\bsecurity (?:finding|issue|hole|flaw|bug|problem)s?\b|\bvulnerab(?:le|ility|ilities)\b/i,
};
const NEGATION = /\b(?:no|not|none|zero|0|without|nor|neither|nothing|free of)\b|n['’]t/i;
const REPAIR = /\b(?:fix(?:e[sd])?|resolve[sd]?|address(?:e[sd])?)\b/i;
const DENIED_AFTER =
  /^\W*(?:(?:is|are|was|were|has|have|been|now|all|found)\W+)*(?:none|0|fixed|resolved|addressed)\b/i;

/** Reads notes and artifacts: labelled lines, lists under a label, plain sentences, or paqad-ai's review JSON. */
export function readReviewReport(texts: readonly string[]): ReviewReport {
  const findings = texts.flatMap((text) => readJsonFindings(text) ?? readTextFindings(text));
  const list = (kind: Finding['kind']): string[] =>
    findings
      .filter((finding) => finding.kind === kind)
      .slice(0, MAX_FINDINGS)
      .map(({ text }) => text.slice(0, FINDING_LENGTH));
  return { blockers: list('blocker'), security: list('security'), inconclusive: list('inconclusive').length > 0 };
}

function readTextFindings(text: string): Finding[] {
  const findings: Finding[] = [];
  let section: Kind | undefined;
  let followsLabel = false;
  // A shell leaves `\n` in a quoted note as two characters.
  for (const raw of text.split(/\r?\n|\\n/).filter((line) => line.trim())) {
    const line = raw
      .replace(/^[\s>#*+-]*(?:\d+[.)]\s)?/, '')
      .replace(/[*`]/g, '')
      .trim();
    const label = readLabel(line);
    const isItem = /^\s*(?:[*+-]|\d+[.)])\s/.test(raw);
    // A bare "Security" heading usually lists what was checked, not what was found.
    if (label?.text === '') section = /^security$/i.test(line) ? undefined : label.kind;
    else if (section && !label && (isItem || (followsLabel && section === 'blocker' && !raw.startsWith('#')))) {
      findings.push(...keepReal({ kind: section, text: line }));
    } else {
      section = undefined;
      findings.push(...readSentences(line));
    }
    followsLabel = label?.text === '';
  }
  return findings;
}

function readSentences(line: string): Finding[] {
  return line.split(/(?<=[.;!?])\s+|,? but /).flatMap((sentence): Finding[] => {
    const label = readLabel(sentence);
    if (label) return keepReal(label);
    return (['blocker', 'security'] as const).flatMap((kind) => {
      const found = MENTIONS[kind].exec(sentence);
      if (!found) return [];
      const before = sentence.slice(0, found.index);
      const isDenied = isDeniedBy(before) || DENIED_AFTER.test(sentence.slice(found.index + found[0].length));
      return isDenied ? [] : [{ kind, text: sentence }];
    });
  });
}

/** Only the words just before count, or a "no" that heads a list: "it does not pass and that is a blocker" reports one. */
function isDeniedBy(before: string): boolean {
  const clause = before.split(/[,:(]\s*(?=(?:a|an|one|\d+|this|that|which) )/i).at(-1) ?? '';
  const near = clause.trim().split(/\s+/).slice(-4).join(' ');
  if (NEGATION.test(near) !== REPAIR.test(near)) return true;
  return /\bno\b/i.test(clause) && /\bn?or\s+$/i.test(clause);
}

function readLabel(line: string): { kind: Kind; text: string } | undefined {
  const [, label, text = ''] = LABEL.exec(line) ?? [];
  return label ? { kind: /^s/i.test(label) ? 'security' : 'blocker', text } : undefined;
}

function keepReal(finding: Finding): Finding[] {
  return finding.text === '' || NOTHING.test(finding.text) ? [] : [finding];
}

type JsonReview = { verdict?: unknown; summary?: unknown; findings?: unknown };

function readJsonFindings(text: string): Finding[] | undefined {
  const review = parseObject(text);
  if (!review || !(Array.isArray(review.findings) || typeof review.verdict === 'string')) return undefined;
  const listed = (Array.isArray(review.findings) ? review.findings : []) as (Record<string, unknown> | null)[];
  const findings = listed.flatMap((item): Finding[] => {
    const words = [item?.file, item?.description].filter((part) => typeof part === 'string').join(': ');
    const isSecurity =
      item?.category === 'security' ||
      readTextFindings(String(item?.description)).some(({ kind }) => kind === 'security');
    return [
      ...(/^blocker$/i.test(String(item?.severity)) ? [{ kind: 'blocker', text: words || 'a blocker' } as const] : []),
      ...(isSecurity ? [{ kind: 'security', text: words } as const] : []),
    ];
  });
  const summary = typeof review.summary === 'string' ? review.summary : '';
  if (review.verdict === 'inconclusive') return [...findings, { kind: 'inconclusive', text: summary }];
  if (review.verdict !== 'needs-attention' || findings.length > 0) return findings;
  return [{ kind: 'blocker', text: summary || 'the review says that the change needs attention' }];
}

function parseObject(text: string): JsonReview | undefined {
  try {
    return text.trimStart().startsWith('{') ? (JSON.parse(text) as JsonReview) : undefined;
  } catch {
    return undefined;
  }
}
