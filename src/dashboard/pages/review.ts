import { findCheckout } from '../../project/checkout.ts';
import { arrangeReview } from '../../review/arrange-review.ts';
import type { ReviewComment } from '../../review/comments.ts';
import { listFileRows, type FileRows, type ReviewRow } from '../../review/diff-rows.ts';
import {
  describeStanding,
  listCoveredFiles,
  nameSlot,
  type VerdictBoard,
  type VerdictView,
} from '../../review/verdict-view.ts';
import { diffChanges } from '../../snapshots/change-diffs.ts';
import { plural } from '../../text/format.ts';
import { line, span, type Line } from '../../text/line.ts';
import type { Verdict } from '../../verify/verdict.ts';
import { listVerdictAnswers } from '../cards/verdict-answers.ts';
import type { Actions, Page } from '../panel.ts';
import { openLivePage } from './live-verdict.ts';
import { listLineActions } from './review-lines.ts';
import { createMoves } from './review-moves.ts';

/** A narrow footer has no room for these. */
const HINTS = Object.entries({ ']': 'change', '}': 'file', e: 'edit', '/': 'find' }).flatMap(([key, label]) => [
  span(key, 'accent'),
  span(` ${label}  `, 'dim'),
]);

type Arranged = {
  readonly comments: readonly ReviewComment[];
  readonly rows: readonly ReviewRow[];
  readonly lines: readonly Line[];
};

/** The diff that a verdict judged. A newer verdict does not change it under the reader: the title says so instead. */
export async function openReview(board: VerdictBoard, known: Verdict): Promise<void> {
  const verdict = board.find(known)?.verdict ?? known;
  const diffs = await diffChanges(findCheckout(verdict.root), listCoveredFiles(verdict));
  const files = diffs.map(listFileRows);
  const total = (side: 'added' | 'removed'): number => diffs.reduce((sum, diff) => sum + diff[side], 0);
  const summary = line(
    span(plural(diffs.length, 'file'), 'strong'),
    span(` +${total('added')}`, 'good'),
    span(` −${total('removed')}`, 'bad'),
  );
  const listMoves = createMoves(board.dashboard.store);
  let arranged: Arranged | undefined;

  openLivePage(board, verdict, (view): Page => {
    const { comments } = view.review;
    // The same lines keep their layout, so a running verdict's progress costs a long diff nothing.
    if (JSON.stringify(comments) !== JSON.stringify(arranged?.comments)) {
      const rows = [{ line: summary }, { line: { spans: HINTS, clip: true } }, ...arrangeReview(files, comments)];
      arranged = { comments, rows, lines: rows.map((row) => row.line) };
    }
    const { rows = [], lines = [] } = arranged ?? {};
    const isReplaced = view.verdict.id !== verdict.id;
    const shared = isReplaced ? offerNewer(board, view) : pickAnswers(listVerdictAnswers(board, view));
    const standing = isReplaced ? 'Replaced: v opens the newer' : describeStanding(view).text;
    return {
      id: `${nameSlot(verdict)}\nreview`,
      title: 'Review',
      titleAt: (index) => nameTitle(files, rows[index], standing, view.verdict.stale !== undefined || isReplaced),
      lines,
      isSelectable: (index) => rows[index]?.kind !== undefined,
      actions: (index) => ({ ...shared, ...listMoves(rows, index), ...listLineActions(board, verdict, rows[index]) }),
    };
  });
  await board.check(verdict);
}

/** Waiving and undoing stay on the verdict, which leaves a narrow footer to the keys for reading. */
function pickAnswers({ allow, refuse, rerun }: Actions): Actions {
  return { allow, refuse, rerun };
}

function offerNewer(board: VerdictBoard, { verdict }: VerdictView): Actions {
  return { review: { label: 'newer diff', run: () => openReview(board, verdict) } };
}

/** A narrow title is cut at its end, so what matters most comes first. */
function nameTitle(
  files: readonly FileRows[],
  row: ReviewRow | undefined,
  standing: string,
  isOutdated: boolean,
): string {
  const index = row?.kind === 'entry' ? -1 : files.findIndex(({ path }) => path === row?.spot?.path);
  const place = index < 0 ? 'Review' : `${index + 1}/${files.length} ${files[index]?.path}`;
  return isOutdated ? `${standing} · ${place}` : `${place} · ${standing}`;
}
