import { selectedSession, topPage, visibleCard } from '../focus.ts';
import { findSelectable } from '../pages/stack.ts';
import { planScreen, type Viewport } from '../screen/plan.ts';
import type { DashboardStore, PageView } from '../store.ts';
import { moveMenuCursor } from './menu-keys.ts';

/** Arrows move the nearest cursor: a page's, a menu's, or the session list's. */
export function moveCursor(store: DashboardStore, step: 1 | -1): void {
  const state = store.getState();
  if (topPage(state)) return scroll(store, step);
  if (visibleCard(state)?.menu) return moveMenuCursor(store, step);
  selectSession(store, step);
}

/** Scrolls the page or the card by rows. With neither on screen, it moves through the sessions. */
export function scroll(store: DashboardStore, rows: number): void {
  const state = store.getState();
  const { viewport } = planScreen(state);
  if (!viewport) return selectSession(store, rows);
  const view = topPage(state);
  const scrolled = clamp(viewport.scroll + rows, viewport.maxScroll);
  if (view) {
    const moved = view.cursor < 0 ? { ...view, scroll: scrolled } : movePageCursor(view, viewport, rows);
    store.setState({ pages: state.pages.with(-1, moved) });
  } else if (state.cardView) {
    store.setState({ cardView: { ...state.cardView, scroll: scrolled } });
  }
}

export function scrollByScreen(store: DashboardStore, direction: 1 | -1): void {
  scroll(store, direction * Math.max(1, (planScreen(store.getState()).viewport?.rows ?? 1) - 1));
}

function movePageCursor(
  view: PageView,
  { layout, rows, scroll: top, maxScroll }: Viewport,
  distance: number,
): PageView {
  const step = distance > 0 ? 1 : -1;
  const reached = layout.lineOf(clamp(layout.rowOf(view.cursor) + distance, layout.height - 1));
  const start = reached === view.cursor ? reached + step : reached;
  const cursor = findSelectable(view.page, start, step);
  if (cursor === undefined) {
    // Text beyond the last selectable line must still be reachable.
    const last = findSelectable(view.page, reached, step > 0 ? -1 : 1) ?? view.cursor;
    return { ...view, cursor: last, scroll: clamp(top + distance, maxScroll) };
  }
  const firstRow = layout.rowOf(cursor);
  const endRow = cursor + 1 < view.page.lines.length ? layout.rowOf(cursor + 1) : layout.height;
  return { ...view, cursor, scroll: Math.min(firstRow, Math.max(top, endRow - rows)) };
}

function selectSession(store: DashboardStore, step: number): void {
  const state = store.getState();
  const selected = selectedSession(state);
  if (!selected) return;
  const next = state.sessions[clamp(state.sessions.indexOf(selected) + step, state.sessions.length - 1)];
  store.setState({ selectedSessionKey: next?.ref.key });
}

function clamp(value: number, highest: number): number {
  return Math.max(0, Math.min(value, highest));
}
