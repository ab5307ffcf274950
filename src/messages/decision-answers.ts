import { takeAwaited, type Awaited } from '../decisions/awaited.ts';
import { wasDeliveredByWait } from '../decisions/ledger-rows.ts';
import { describeOutcome, readDecisionOutcome } from '../decisions/outcome.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { postMessage } from './post.ts';

/** A working agent's hooks tell it how its decisions ended. For an idle one the answers become messages, which wake it. */
export function postDecisionAnswers(session: SessionRef, awaited: readonly Awaited[]): void {
  for (const { root, id, since } of awaited) {
    const outcome = readDecisionOutcome(root, id);
    const settlement = outcome.status === 'pending' ? undefined : outcome.settlement;
    if (!settlement || wasDeliveredByWait(root, id, session.key, since) || !takeAwaited(session, root, id)) continue;
    postMessage(session, `paqad: ${describeOutcome(id, settlement)}`, 'decision');
  }
}
