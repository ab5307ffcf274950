import { QUESTION_PREFIX, readOpenQuestion } from '../messages/closing-question.ts';
import { readReviewOrReport } from '../review/comments.ts';
import { isInSight, isWaiting, wasAnswered } from '../review/is-waiting.ts';
import type { Session } from '../sessions/fold.ts';
import { listInbox } from '../sessions/inbox.ts';
import { listVerdicts } from '../verify/records.ts';
import type { PublishedCard } from './published.ts';

/** The cards with no hook behind them that a dashboard would raise from per-user state, if it were opened now. */
export function listStoredCards(sessions: readonly Session[]): PublishedCard[] {
  return [...sessions.flatMap(findQuestion), ...listWaitingVerdicts(sessions)];
}

function findQuestion(session: Session): PublishedCard[] {
  const { key, project } = session.ref;
  const asked = readOpenQuestion(session);
  if (!asked || listInbox(key).length > 0) return [];
  return [{ id: QUESTION_PREFIX + key, session: key, project, kind: 'asks', summary: asked.question, since: asked.at }];
}

function listWaitingVerdicts(sessions: readonly Session[]): PublishedCard[] {
  return listVerdicts()
    .filter((verdict) => {
      const phase = sessions.find(({ ref }) => ref.key === verdict.session.key)?.phase;
      if (!isInSight(verdict, phase !== undefined) || !isWaiting(verdict, phase === 'working')) return false;
      // The dashboard reports damaged comments. A count has no room to.
      const review = readReviewOrReport(verdict, () => {});
      return !wasAnswered(verdict, review);
    })
    .map(({ id, session, word, startedAt }) => ({
      id,
      session: session.key,
      project: session.project,
      kind: 'verdict',
      summary: word,
      since: startedAt,
    }));
}
