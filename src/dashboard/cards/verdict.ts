import type { Mode } from '../../project/mode.ts';
import { isWaiting, wasAnswered } from '../../review/is-waiting.ts';
import {
  describeStanding,
  nameSlot,
  wasGreen,
  type VerdictBoard,
  type VerdictView,
} from '../../review/verdict-view.ts';
import { ATTENTION, isRunning } from '../../verify/verdict.ts';
import { nameRevision } from '../pages/live-verdict.ts';
import { openReview } from '../pages/review.ts';
import { openVerdict } from '../pages/verdict.ts';
import type { Card } from '../panel.ts';
import { listVerdictAnswers } from './verdict-answers.ts';
import { verdictLines } from './verdict-lines.ts';

const LINES_PER_PART = 14;

export function verdictCard(board: VerdictBoard, view: VerdictView, isAgentWorking: boolean): Card {
  const { verdict } = view;
  const { session, startedAt } = verdict;
  return {
    id: nameSlot(verdict),
    revision: nameRevision(verdict),
    title: 'Verdict',
    session,
    since: startedAt,
    urgency: isWaiting(verdict, isAgentWorking) ? 'open' : 'quiet',
    tone: describeStanding(view).tone,
    lines: verdictLines(view, LINES_PER_PART),
    actions: {
      ...listVerdictAnswers(board, view),
      review: { run: () => openReview(board, verdict) },
      open: { label: 'all of it', run: () => openVerdict(board, verdict) },
    },
  };
}

export function needsCard({ verdict, review }: VerdictView, mode: Mode): boolean {
  if (wasAnswered(verdict, review)) return false;
  if (mode !== 'auto' || verdict.isRerun) return true;
  return isRunning(verdict) ? verdict.word === ATTENTION : !wasGreen(verdict);
}
