import { sendToAgent } from '../../messages/send.ts';
import { changeReview, readReview } from '../../review/comments.ts';
import { composeReply } from '../../review/compose-reply.ts';
import type { VerdictBoard, VerdictView } from '../../review/verdict-view.ts';
import { plural } from '../../text/format.ts';
import { acceptVerdict, recordSentBack, rerunVerdict, waiveVerdict } from '../../verify/store.ts';
import { isRunning, SAFE, type Verdict } from '../../verify/verdict.ts';
import { closeVerdictPages } from '../pages/live-verdict.ts';
import { openUndoPreview } from '../pages/undo.ts';
import type { Action, Actions } from '../panel.ts';
import { attempt, showToast } from '../toast.ts';

/** What a person can do about a verdict. An answer closes its pages. */
export function listVerdictAnswers(board: VerdictBoard, view: VerdictView): Actions {
  const { verdict, review, mayWaive, isUnconfirmed } = view;
  if (isRunning(verdict)) return {};
  const { dashboard } = board;
  const finish = (news: string): void => {
    closeVerdictPages(board, verdict);
    board.refresh();
    showToast(dashboard.store, news, 'good');
  };
  const { ref, word, acceptedAt, waived } = verdict;
  const waive = (why: string): void => {
    waiveVerdict(verdict, why);
    finish(`Waived, and logged. It stays ${word}.`);
  };
  const rerun = (): void => {
    rerunVerdict(verdict);
    board.refresh();
  };
  const onUndone = (): void => {
    changeReview(verdict, { answered: verdict.id });
    closeVerdictPages(board, verdict);
    attempt(dashboard.store, () => board.check(verdict));
  };
  const count = review.comments.length;
  return {
    ...(acceptedAt === undefined && !waived && !isUnconfirmed && { allow: offerAccept(board, view, finish) }),
    ...(mayWaive && !waived && { waive: { prompt: 'Why waive', submit: waive } }),
    refuse: {
      label: count > 0 ? `send ${count}` : 'send back',
      prompt: count > 0 ? `Send ${plural(count, 'comment')}, and say (optional)` : 'Send back, and say',
      required: composeReply(verdict, review.comments.slice(0, 1), '') === '',
      submit: (words) => finish(sendBack(board, verdict, words)),
    },
    rerun: { run: rerun },
    ...(ref && { undo: { run: () => openUndoPreview(dashboard, ref, onUndone) } }),
  };
}

function offerAccept(board: VerdictBoard, { verdict, review }: VerdictView, finish: (news: string) => void): Action {
  const accept = async (keepsComments: boolean): Promise<void> => {
    await board.check(verdict);
    const current = board.find(verdict)?.verdict;
    if (current?.id === verdict.id && current.acceptedAt !== undefined) return;
    if (current?.stale !== undefined && verdict.stale === undefined) throw new Error(`Not accepted: ${current.stale}.`);
    acceptVerdict(verdict);
    if (!keepsComments) changeReview(verdict, { comments: [] });
    finish(current?.word === SAFE ? 'Accepted.' : `Accepted. It stays ${current?.word}.`);
  };
  const count = review.comments.length;
  if (count === 0) return { label: 'accept', run: () => accept(true) };
  const choices = [
    { label: 'Send them back instead', run: () => finish(sendBack(board, verdict, '')) },
    { label: 'Accept, and keep them for later', run: () => accept(true) },
    { label: 'Accept, and delete them', run: () => accept(false) },
  ];
  const title = `You have ${plural(count, 'unsent comment')}`;
  return { label: 'accept', chooser: { title, options: choices, choose: (index) => choices[index]?.run() } };
}

function sendBack({ dashboard }: VerdictBoard, verdict: Verdict, words: string): string {
  const { comments } = readReview(verdict);
  sendToAgent(
    dashboard,
    verdict.session,
    composeReply(verdict, comments, words),
    comments.length > 0 ? 'review' : 'verdict',
  );
  // Only now: had the message not been queued, the comments would still be there.
  changeReview(verdict, { comments: [], answered: verdict.id });
  recordSentBack(verdict);
  return comments.length > 0 ? `Queued ${plural(comments.length, 'comment')} for the agent.` : 'Queued for the agent.';
}
