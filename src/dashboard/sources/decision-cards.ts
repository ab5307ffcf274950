import { findEarlierAnswer, listResolvedDecisions, type ResolvedDecision } from '../../decisions/list.ts';
import { discardDecision, finishSettlements, resolveDecision } from '../../decisions/settle.ts';
import { listPendingDecisions, type PendingDecision } from '../../decisions/store.ts';
import type { Checkout } from '../../project/checkout.ts';
import { decisionCard } from '../cards/decision.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Card } from '../panel.ts';
import { removeCard, syncCards } from '../queue.ts';
import { attempt } from '../toast.ts';

/** A packet that cannot be read may only be half written. It gets this long before it is called corrupt. */
const WRITING_MS = 750;
const PLACE = { via: 'dashboard' };

/** Gives the function that makes one checkout's cards match its pending packets. */
export function createCardSync(dashboard: Dashboard, { root, name }: Checkout): () => void {
  const { store } = dashboard;
  const prefix = `decision:${root}\n`;
  let shown = '';
  let retry: NodeJS.Timeout | undefined;

  function sync(): void {
    attempt(store, () => finishSettlements(root));
    const pending = listPendingDecisions(root);
    if (pending.length === 0) dashboard.releaseHolds(({ ask }) => ask.kind === 'decision' && ask.root === root);
    const ready = pending.filter((decision) => !mayBeHalfWritten(decision) || shown.includes(`/${decision.id}/`));
    clearTimeout(retry);
    if (ready.length < pending.length) retry = setTimeout(() => attempt(store, sync), WRITING_MS).unref();

    const wanted = ready.map(({ id, stamp }) => `/${id}/${stamp}`).join();
    if (wanted === shown) return;
    const resolved = ready.length > 0 ? listResolvedDecisions(root) : [];
    const cards = ready.map((decision) => toCard(decision, resolved));
    syncCards(store, prefix, cards, 'answered elsewhere');
    shown = wanted;
  }

  function toCard(decision: PendingDecision, resolved: readonly ResolvedDecision[]): Card {
    const id = prefix + decision.id;
    const asker = store
      .getState()
      .sessions.find(({ ref }) => ref.key === decision.packet?.askedBy && ref.root === root);
    const settle = (act: () => unknown): void => {
      try {
        act();
        removeCard(store, id);
      } finally {
        sync();
      }
    };
    return decisionCard(decision, {
      base: { id, session: asker?.ref, project: { root, name } },
      earlier: decision.packet && findEarlierAnswer(resolved, decision.packet),
      answer: (choice) => settle(() => resolveDecision(root, decision, choice, PLACE)),
      discard: () => settle(() => discardDecision(root, decision, PLACE)),
    });
  }

  return sync;
}

function mayBeHalfWritten({ fault, since }: PendingDecision): boolean {
  return fault !== undefined && Math.abs(Date.now() - since) < WRITING_MS;
}
