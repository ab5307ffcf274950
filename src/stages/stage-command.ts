import { appendToLedger, type LedgerAuthor } from '../ledger/ledger.ts';
import type { Project } from '../project/project.ts';
import { readArtifact } from './artifact.ts';
import { hasBegunDevelopment, readChange, type Change } from './change.ts';
import { joinChange, readOpenChange, startChange } from './open-change.ts';
import { CONTENT_LENGTH, recordStage } from './record-stage.ts';
import { readReviewReport } from './review-report.ts';
import type { ChangeDetails, ChangeEntry } from './rows.ts';
import { needsContent, type Stage } from './stage.ts';

const TITLE_LENGTH = 200;

export type StageRequest = ChangeDetails & {
  readonly stage: Stage;
  readonly phase: 'start' | 'end';
  readonly note?: string;
  readonly artifacts: readonly string[];
  /** The folder that artifacts are relative to. */
  readonly folder: string;
  /** An open change to take up, in place of the session's own. */
  readonly change?: string;
};

/** Carries out `paqad stage`. Nothing is written unless all of the request is good. */
export function runStageCommand({ root }: Project, request: StageRequest, author: LedgerAuthor | undefined): Change {
  const { stage, phase, note = '' } = request;
  checkLength('--note', note, CONTENT_LENGTH);
  checkLength('--title', request.title, TITLE_LENGTH);
  checkLength('--issue', request.issue, TITLE_LENGTH);
  const artifacts = request.artifacts.map((path) => readArtifact(root, request.folder, path));
  const texts = [note.trim(), ...artifacts.map(({ text }) => text)].filter(Boolean);
  const continued = findContinuedChange(root, request, author);
  const started = continued?.stages[stage];
  if (phase === 'end' && needsContent(stage) && texts.length === 0 && !started?.content) {
    throw new Error(`The ${stage} stage needs content: add --note 'TEXT' or --artifact PATH.`);
  }

  const details = { title: request.title, issue: request.issue, lane: request.lane };
  const id = continued ? updateChange(root, continued, details, author) : startChange(root, author, details);
  const report = stage === 'review' && texts.length > 0 ? readReviewReport(texts) : undefined;
  const paths = artifacts.length > 0 ? artifacts.map(({ path }) => path) : undefined;
  recordStage(
    root,
    id,
    { stage, phase, source: 'command', content: texts.join('\n\n'), artifacts: paths, report },
    author,
  );
  return readChange(root, id);
}

/** Nothing when the request begins a new change. */
function findContinuedChange(
  root: string,
  request: StageRequest,
  author: LedgerAuthor | undefined,
): Change | undefined {
  if (request.change !== undefined) {
    const named = readChange(root, request.change);
    if (named.openedAt === undefined) throw new Error(`There is no change ${request.change} in ${root}.`);
    if (named.closedAt !== undefined) throw new Error(`The change ${request.change} is closed. Start a new one.`);
    return named;
  }
  const open = readOpenChange(root, author?.key);
  const { title, phase, stage } = request;
  if (!open || !title || title === open.title || (phase === 'end' && stage !== 'planning')) return open;
  // A first title only names a change that has no edits yet.
  return open.title || hasBegunDevelopment(open) ? undefined : open;
}

function updateChange(root: string, change: Change, asked: ChangeDetails, author: LedgerAuthor | undefined): string {
  joinChange(root, author?.key, change.id);
  // Edits in the full lane were not counted, so nothing shows that they would fit.
  const isTooLate = asked.lane === 'fast' && change.askedLane !== 'fast' && hasBegunDevelopment(change);
  const details = { ...asked, lane: isTooLate ? undefined : asked.lane };
  const parts = Object.entries(details).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  if (parts.length > 0) {
    const summary = parts.join(', ');
    appendToLedger<ChangeEntry>(root, { type: 'change-update', change: change.id, summary, ...details }, author);
  }
  return change.id;
}

function checkLength(flag: string, text: string | undefined, limit: number): void {
  if (text && text.length > limit) throw new Error(`${flag} has ${text.length} characters; the limit is ${limit}.`);
}
