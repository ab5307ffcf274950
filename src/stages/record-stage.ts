import { readRequest } from '../entry/request.ts';
import { appendToLedger, type LedgerAuthor } from '../ledger/ledger.ts';
import { plural } from '../text/format.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { readReviewReport } from './review-report.ts';
import type { ChangeEntry, StageEntry } from './rows.ts';
import { needsContent, type ChangeSize } from './stage.ts';

/** The most of a stage's content that the ledger keeps. A review's findings are read from all of it. */
export const CONTENT_LENGTH = 20_000;

export type StageMark = Omit<StageEntry, 'type'>;

/** An end implies its start. Planning, specification and review count only once they have content. */
export function recordStage(root: string, change: string, mark: StageMark, author?: LedgerAuthor): void {
  const text = mark.content?.trim() || undefined;
  const entry: ChangeEntry = {
    ...mark,
    type: 'stage',
    change,
    summary: `${mark.stage} ${mark.phase === 'start' ? 'started' : 'ended'}`,
    askedAt: author && mark.phase === 'end' && needsContent(mark.stage) ? readRequest(author.key)?.at : undefined,
    content: text && maskedExcerpt(text, CONTENT_LENGTH),
    report: mark.report ?? (mark.stage === 'review' && text ? readReviewReport([text]) : undefined),
  };
  appendToLedger(root, entry, author);
}

/** Counts source edits against the fast lane. A `total`, such as a diff's, replaces what was counted before. */
export function recordSize(
  root: string,
  change: string,
  size: ChangeSize & { readonly total?: boolean },
  author?: LedgerAuthor,
): void {
  const summary = `changed ${plural(size.lines, 'line')} in ${plural(size.files.length, 'source file')}`;
  appendToLedger<ChangeEntry>(root, { type: 'change-size', change, summary, ...size }, author);
}
