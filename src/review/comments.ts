import { checkoutStatePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import type { Verdict } from '../verify/verdict.ts';

/** What a comment is about: a file, or with `quote` one of its lines. */
export type Spot = {
  readonly path: string;
  readonly quote?: {
    readonly text: string;
    /** The line before it in the diff, which tells one `}` from another. */
    readonly above?: string;
    /** In the old file for a removed line, else in the new one. */
    readonly number: number;
    readonly isRemoved: boolean;
  };
};

export type ReviewComment = Spot & { readonly id: string; readonly text: string };

/** A person's side of one session's work in one checkout. It outlives that session's verdicts. */
export type Review = {
  readonly comments: readonly ReviewComment[];
  /** The verdict that was sent back or undone, and so needs no card. */
  readonly answered?: string;
};

type Subject = Pick<Verdict, 'root' | 'session'>;

export function readReview(subject: Subject): Review {
  return readRecord<Review>(reviewPath(subject)) ?? { comments: [] };
}

/** Damaged comments must not hide a verdict. Nothing overwrites them: saving reads them first, and fails. */
export function readReviewOrReport(subject: Subject, report: (error: unknown) => void): Review {
  try {
    return readReview(subject);
  } catch (error) {
    report(error);
    return { comments: [] };
  }
}

/** Adds a comment, or replaces the one with its id. One without words is deleted. */
export function saveComment(subject: Subject, comment: ReviewComment): void {
  const { comments } = readReview(subject);
  const index = comments.findIndex(({ id }) => id === comment.id);
  const all = index < 0 ? [...comments, comment] : comments.with(index, comment);
  changeReview(subject, { comments: all.filter(({ text }) => text !== '') });
}

export function changeReview(subject: Subject, change: Partial<Review>): void {
  writeRecord(reviewPath(subject), { ...readReview(subject), ...change });
}

/** `src/cart.ts:12` */
export function nameSpot({ path, quote }: Spot): string {
  if (!quote) return path;
  return quote.isRemoved ? `${path}, removed line ${quote.number}` : `${path}:${quote.number}`;
}

function reviewPath({ root, session }: Subject): string {
  return checkoutStatePath(root, 'reviews', `${session.key}.json`);
}
