import type { Session } from '../sessions/fold.ts';
import type { Actions, Card } from './panel.ts';
import type { DashboardState, PageView } from './store.ts';

const MIN_COLUMNS = 24;
const MIN_ROWS = 9;

export function isTooSmall({ size }: DashboardState): boolean {
  return size.columns < MIN_COLUMNS || size.rows < MIN_ROWS;
}

export function topPage(state: DashboardState): PageView | undefined {
  return state.pages.at(-1);
}

export function currentCard({ cards, cardView }: DashboardState): Card | undefined {
  return cardView && cards.find(({ id }) => id === cardView.cardId);
}

/** The current card, unless something hides it. Keys only ever reach this one. */
export function visibleCard(state: DashboardState): Card | undefined {
  return state.pages.length > 0 || isTooSmall(state) ? undefined : currentCard(state);
}

/** Names what deciding keys would act on. */
export function focusId(state: DashboardState): string | undefined {
  if (isTooSmall(state)) return undefined;
  const view = topPage(state);
  if (view) return `page:${view.page.id}`;
  const card = currentCard(state);
  return card && `card:${card.id}:${card.revision ?? ''}:${card.retired ?? ''}`;
}

export function isArmed(state: DashboardState): boolean {
  return state.armedFocus !== undefined && state.armedFocus === focusId(state);
}

export function focusedActions(state: DashboardState): Actions {
  const view = topPage(state);
  return (view ? view.page.actions?.(view.cursor) : visibleCard(state)?.actions) ?? {};
}

export function selectedSession({ sessions, selectedSessionKey }: DashboardState): Session | undefined {
  return sessions.find(({ ref }) => ref.key === selectedSessionKey) ?? sessions[0];
}

export function countWaiting({ cards }: DashboardState): number {
  return cards.filter(({ urgency, retired }) => urgency !== 'quiet' && retired === undefined).length;
}
