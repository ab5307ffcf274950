import { currentCard, visibleCard } from './focus.ts';
import type { Card } from './panel.ts';
import type { DashboardState, DashboardStore } from './store.ts';

const RETIRED_STAYS_MS = 3000;
const URGENCY_ORDER: readonly Card['urgency'][] = ['held', 'blocked', 'open', 'quiet'];

/** Adds a card, or replaces the one with its id. An arrival never takes the place of the card on screen. */
export function putCard(store: DashboardStore, card: Card): void {
  store.setState((state) => {
    const cards = [...state.cards.filter(({ id }) => id !== card.id), card].sort(compareCards);
    const shown = currentCard(state);
    const asksAnew = shown?.id === card.id && shown.revision !== card.revision;
    return { cards, ...(!shown || asksAnew ? viewOf(card) : {}) };
  });
}

/** For a card that the person has just answered. */
export function removeCard(store: DashboardStore, id: string): void {
  store.setState((state) => {
    const cards = state.cards.filter((card) => card.id !== id);
    return { cards, ...(state.cardView?.cardId === id ? viewOf(cards[0]) : {}) };
  });
}

/** For a card that no longer needs an answer, for a cause that the person may not have noticed. */
export function retireCard(store: DashboardStore, id: string, cause: string): void {
  const card = visibleCard(store.getState());
  if (card?.id === id && card.retired !== undefined) return;
  const invitesAnswer = card?.menu ?? card?.actions.allow ?? card?.actions.refuse;
  if (card?.id !== id || !invitesAnswer) return removeCard(store, id);
  const retired: Card = { ...card, retired: cause, actions: {}, menu: undefined };
  putCard(store, retired);
  setTimeout(() => store.getState().cards.includes(retired) && removeCard(store, id), RETIRED_STAYS_MS).unref();
}

/** Makes the cards whose ids start with `prefix` exactly these. One with an unchanged id and revision is left as it is. */
export function syncCards(store: DashboardStore, prefix: string, wanted: readonly Card[], cause: string): void {
  const present = store.getState().cards.filter(({ id, retired }) => id.startsWith(prefix) && retired === undefined);
  for (const { id } of present) if (!wanted.some((card) => card.id === id)) retireCard(store, id, cause);
  for (const card of wanted.toSorted(compareCards)) {
    if (!present.some(({ id, revision }) => id === card.id && revision === card.revision)) putCard(store, card);
  }
}

export function showNextCard(store: DashboardStore, step: 1 | -1): void {
  const state = store.getState();
  const shown = currentCard(state);
  if (!shown) return;
  if (shown.retired !== undefined) return removeCard(store, shown.id);
  store.setState(viewOf(state.cards.at((state.cards.indexOf(shown) + step) % state.cards.length)));
}

/** Called once the last line of a card has really been drawn. */
export function markEndSeen(store: DashboardStore, card: Card): void {
  const state = store.getState();
  if (state.cardView?.endSeen === false && currentCard(state) === card) {
    store.setState({ cardView: { ...state.cardView, endSeen: true } });
  }
}

function viewOf(card: Card | undefined): Partial<DashboardState> {
  return {
    cardView: card && { cardId: card.id, scroll: 0, endSeen: false, cursor: 0, ticked: [] },
    ...(card?.session && { selectedSessionKey: card.session.key }),
  };
}

function compareCards(first: Card, second: Card): number {
  return URGENCY_ORDER.indexOf(first.urgency) - URGENCY_ORDER.indexOf(second.urgency) || first.since - second.since;
}
