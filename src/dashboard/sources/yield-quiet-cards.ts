import type { Dashboard } from '../dashboard.ts';
import { currentCard } from '../focus.ts';
import type { Card } from '../panel.ts';
import { putCard, removeCard } from '../queue.ts';

/** A key this recent means that someone is using the card. */
const IN_USE_MS = 3000;
/** A `y` that was meant to accept the verdict must not allow what took its place. */
const LATE_KEY_MS = 1500;

const isWaiting = ({ urgency, retired }: Card): boolean => urgency !== 'quiet' && retired === undefined;

/** A green verdict may sit on screen for hours. Unless it is in use, it must not hide a card that arrives and waits. */
export function yieldQuietCards(dashboard: Dashboard): () => void {
  const { store, tickListeners } = dashboard;
  /** The quiet card behind which another has come to wait. One that the person went to themselves stays. */
  let inTheWay: string | undefined;

  function giveWay(): void {
    const state = store.getState();
    const card = inTheWay === undefined ? undefined : currentCard(state);
    const isInUse = state.input ?? state.chooser ?? state.pages[0] ?? Date.now() - dashboard.lastKeyAt < IN_USE_MS;
    if (card?.urgency !== 'quiet' || isInUse || !state.cards.some(isWaiting)) return;
    inTheWay = undefined;
    dashboard.guard.holdOff(LATE_KEY_MS);
    removeCard(store, card.id);
    putCard(store, card);
  }

  tickListeners.add(giveWay);
  return store.subscribe((state, previous) => {
    if (state.cardView?.cardId !== inTheWay) inTheWay = undefined;
    if (state.cards === previous.cards) return;
    const shown = currentCard(state);
    const isNew = (card: Card): boolean => !previous.cards.some((old) => old.id === card.id && isWaiting(old));
    if (!shown?.id.startsWith('verdict:') || isWaiting(shown)) return;
    const hasJustQuieted = previous.cards.some((old) => old.id === shown.id && isWaiting(old));
    if (!state.cards.some((card) => isWaiting(card) && (hasJustQuieted || isNew(card)))) return;
    inTheWay = shown.id;
    queueMicrotask(giveWay);
  });
}
