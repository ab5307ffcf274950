import { listAwaited } from '../../decisions/awaited.ts';
import type { JournalRow } from '../../journal/row.ts';
import { forgetClosingQuestion, QUESTION_PREFIX, readOpenQuestion } from '../../messages/closing-question.ts';
import { createCourier } from '../../messages/courier.ts';
import { sendToAgent } from '../../messages/send.ts';
import { OVERLAP_GATE } from '../../overlap/editors.ts';
import type { Session } from '../../sessions/fold.ts';
import { closingQuestionCard } from '../cards/closing-question.ts';
import { overlapCard } from '../cards/overlap.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import type { Card } from '../panel.ts';
import { putCard, removeCard, syncCards } from '../queue.ts';
import { attempt } from '../toast.ts';

/** Gets queued messages to their agents, and raises cards for closing questions and for overlapping edits. */
export function followMessages(dashboard: Dashboard): StopSource {
  const { store } = dashboard;
  const attend = createCourier(dashboard);
  let hasQueued = false;
  let scheduled: NodeJS.Immediate | undefined;

  function sync(): void {
    scheduled = undefined;
    const inboxes = store.getState().sessions.map((session) => ({ session, queued: attend(session) }));
    hasQueued = inboxes.some(({ queued }) => queued.length > 0);
    const idle = inboxes.filter(({ session }) => session.phase === 'idle');
    const questions = idle.flatMap(({ session, queued }) => (queued.length > 0 ? [] : findQuestion(session)));
    syncCards(store, QUESTION_PREFIX, questions, 'the agent went on');
    for (const { session } of idle) attempt(store, () => passOnAnswers(session));
  }

  function findQuestion(session: Session): Card[] {
    const { ref, closingMessage } = session;
    const asked = readOpenQuestion(session);
    if (!asked || closingMessage === undefined) return [];
    const id = QUESTION_PREFIX + ref.key;
    const dismiss = (): void => {
      forgetClosingQuestion(ref.key);
      removeCard(store, id);
    };
    const reply = (text: string): void => sendToAgent(dashboard, ref, text, 'message');
    return [closingQuestionCard({ id, session: ref, asked, closingMessage, reply, dismiss })];
  }

  function showOverlap(row: JournalRow): void {
    if (row.type !== 'outcome' || row.gate !== OVERLAP_GATE) return;
    const id = `overlap:${row.session.key}`;
    const earlier = store.getState().cards.find((card) => card.id === id);
    putCard(
      store,
      overlapCard(id, row, earlier, () => removeCard(store, id)),
    );
  }

  const schedule = (): void => void (scheduled ??= setImmediate(() => attempt(store, sync)));
  // A decision's card goes when it is answered, here or elsewhere.
  const unsubscribe = store.subscribe(({ sessions, feed, cards }, before) => {
    if (sessions !== before.sessions || feed !== before.feed || cards !== before.cards) schedule();
  });
  dashboard.tickListeners.add(() => hasQueued && schedule());
  dashboard.rowListeners.add(showOverlap);
  schedule();
  return () => {
    unsubscribe();
    clearImmediate(scheduled);
  };
}

async function passOnAnswers({ ref }: Session): Promise<void> {
  const awaited = listAwaited(ref);
  if (awaited.length > 0) (await import('../../messages/decision-answers.ts')).postDecisionAnswers(ref, awaited);
}
