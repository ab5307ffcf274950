import { visibleCard } from '../focus.ts';
import type { CardView, DashboardState, DashboardStore } from '../store.ts';
import { showToast } from '../toast.ts';

export function needsMenu(state: DashboardState): string | undefined {
  return visibleCard(state)?.menu ? undefined : 'There are no options to choose from.';
}

export function needsMultipleChoice(state: DashboardState): string | undefined {
  return visibleCard(state)?.menu?.multiple ? undefined : 'There is nothing to tick.';
}

/** A digit answers a single choice at once, and ticks an option of a multiple one. */
export function pickOption(store: DashboardStore, index: number): void | Promise<void> {
  const menu = visibleCard(store.getState())?.menu;
  if (!menu?.options[index]) return showToast(store, `There is no option ${index + 1}.`);
  if (!menu.multiple) return menu.choose([index]);
  changeView(store, ({ ticked }) => ({
    cursor: index,
    ticked: ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index],
  }));
}

export function confirmOptions(store: DashboardStore): void | Promise<void> {
  const state = store.getState();
  const menu = visibleCard(state)?.menu;
  if (!menu || !state.cardView) return;
  const { cursor, ticked } = state.cardView;
  if (!menu.multiple) return menu.choose([cursor]);
  if (ticked.length === 0) return showToast(store, 'Tick at least one option with Space, or press o.');
  return menu.choose(ticked.toSorted((first, second) => first - second));
}

export function moveMenuCursor(store: DashboardStore, step: number): void {
  const count = visibleCard(store.getState())?.menu?.options.length ?? 1;
  changeView(store, ({ cursor }) => ({ cursor: (cursor + step + count) % count }));
}

function changeView(store: DashboardStore, change: (view: CardView) => Partial<CardView>): void {
  store.setState(({ cardView }) => ({ cardView: cardView && { ...cardView, ...change(cardView) } }));
}
