import {
  describeStanding,
  listCoveredFiles,
  nameSlot,
  type VerdictBoard,
  type VerdictView,
} from '../../review/verdict-view.ts';
import { plural } from '../../text/format.ts';
import { line, span } from '../../text/line.ts';
import { summarizeVerdict } from '../../verify/describe.ts';
import type { Verdict } from '../../verify/verdict.ts';
import { listVerdictAnswers } from '../cards/verdict-answers.ts';
import { verdictLines } from '../cards/verdict-lines.ts';
import type { Page } from '../panel.ts';
import type { ListItem } from './list.ts';
import { openLivePage } from './live-verdict.ts';
import { openReview } from './review.ts';

/** All of a session's latest verdict, with nothing cut. */
export function openVerdict(board: VerdictBoard, verdict: Verdict): Promise<void> {
  const id = nameSlot(verdict);
  openLivePage(board, verdict, (view): Page => {
    const actions = {
      ...listVerdictAnswers(board, view),
      review: { run: () => openReview(board, view.verdict) },
    };
    return { id, title: `Verdict · ${verdict.session.project}`, lines: verdictLines(view), actions: () => actions };
  });
  return board.check(verdict);
}

/** A session page's lines on one verdict. */
export function listVerdictItems(board: VerdictBoard, view: VerdictView): ListItem[] {
  const { verdict, review } = view;
  const toReview = { run: () => openReview(board, verdict) };
  const unsent = review.comments.length > 0 ? `, ${plural(review.comments.length, 'unsent comment')}` : '';
  return [
    {
      line: { ...line(describeStanding(view), span(`  ${summarizeVerdict(verdict)}`, 'dim')), clip: true },
      actions: { open: { run: () => openVerdict(board, verdict) }, review: toReview },
    },
    {
      line: line(`Review ${plural(listCoveredFiles(verdict).length, 'file')}`, span(unsent, 'attention')),
      actions: { open: toReview, review: toReview },
    },
  ];
}
