import { publishCards, withdrawCards } from '../../attention/published.ts';
import { listWaitingCards, summarizeCard } from '../../attention/waiting-cards.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { attempt } from '../toast.ts';

/** Keeps the waiting cards where `paqad status` and tmux's status line find them. */
export function drawAttention(dashboard: Dashboard): StopSource {
  const { store } = dashboard;
  const publish = (): void =>
    attempt(store, () =>
      publishCards(listWaitingCards(store.getState()).map((card) => summarizeCard(dashboard, card))),
    );
  publish();
  const unsubscribe = store.subscribe((state, previous) => state.cards !== previous.cards && publish());
  return () => {
    unsubscribe();
    withdrawCards();
  };
}
