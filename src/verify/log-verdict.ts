import { appendToJournal } from '../journal/files.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import { appendToLedger, type LedgerAuthor, type LedgerEntry } from '../ledger/ledger.ts';
import { recordStage } from '../stages/record-stage.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { describeItem, STATUS_MARKS, summarizeVerdict } from './describe.ts';
import { VERDICT_TONES, type Verdict, type VerdictItem, type VerdictWord } from './verdict.ts';

const SUMMARY_LENGTH = 300;
const LOGGED_FILES = 200;

export type VerdictEntry = LedgerEntry & {
  readonly type: 'verdict';
  readonly word: VerdictWord;
  /** A `command` ran in an environment of its caller's choosing. */
  readonly source: 'turn' | 'command';
  readonly tree?: string;
  readonly head?: string;
  readonly fileCount: number;
  readonly files: readonly string[];
  readonly items: readonly Omit<VerdictItem, 'output'>[];
};

type Outcome = Pick<Verdict, 'root' | 'word' | 'items' | 'tree' | 'head' | 'files' | 'work'>;

/** Writes a session's final verdict to the feed and the ledger. */
export function logVerdict(verdict: Verdict): void {
  const { session, word, items } = verdict;
  const summary = maskedExcerpt(summarizeVerdict(verdict), SUMMARY_LENGTH);
  const detail = items.map((item) => `${STATUS_MARKS[item.status]} ${describeItem(item)}`).join('\n');
  addVerdictRow(verdict, 'turn', session);
  const note = {
    topic: 'verdict',
    word,
    tone: VERDICT_TONES[word],
    summary,
    detail: maskedExcerpt(detail, MESSAGE_LENGTH),
  };
  appendToJournal(session, { type: 'note', ...note });
}

/** Also records the `checks` stage, when every check passed. */
export function addVerdictRow(outcome: Outcome, source: VerdictEntry['source'], author?: LedgerAuthor): void {
  const { root, word, items, tree, head, files, work } = outcome;
  const checks = items.filter(({ kind }) => kind === 'check');
  if (work && checks.length > 0 && checks.every(({ status }) => status === 'pass')) {
    const content = `Passed: ${checks.map(({ name }) => name).join(', ')}`;
    recordStage(root, work.id, { stage: 'checks', phase: 'end', source: 'verdict', content }, author);
  }
  const entry: VerdictEntry = {
    type: 'verdict',
    summary: maskedExcerpt(`${word}: ${summarizeVerdict(outcome)}`, SUMMARY_LENGTH),
    change: work?.id,
    word,
    source,
    tree,
    head,
    fileCount: files.length,
    files: files.slice(0, LOGGED_FILES).map(({ path }) => path),
    items: items.map(({ output: _output, ...item }) => item),
  };
  appendToLedger(root, entry, author);
}
