import { selectedSession, topPage, visibleCard } from '../focus.ts';
import { findSelectable, withCursor } from '../pages/stack.ts';
import { planScreen, type Viewport } from '../screen/plan.ts';
import type { DashboardStore, PageView } from '../store.ts';
import { moveMenuCursor } from './menu-keys.ts';

/** Rows kept in view beyond a page's cursor, so that a text line or a toast does not cover it. */
const CURSOR_MARGIN = 3;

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

/** Puts the top page's cursor on a line. One that is out of sight comes near the top, with what follows it below. */
export function jumpToLine(store: DashboardStore, lineIndex: number): void {
  const state = store.getState();
  const view = topPage(state);
  const { viewport } = planScreen(state);
  if (!view || !viewport) return;
  const row = viewport.layout.rowOf(lineIndex);
  const isInUpperHalf = row >= viewport.scroll && row < viewport.scroll + viewport.rows / 2;
  const top = isInUpperHalf ? viewport.scroll : clamp(row - findMargin(viewport), viewport.maxScroll);
  store.setState({ pages: state.pages.with(-1, withCursor({ ...view, scroll: top }, lineIndex)) });
}

function movePageCursor(view: PageView, viewport: Viewport, distance: number): PageView {
  const { layout, rows, scroll: top, maxScroll } = viewport;
  const step = distance > 0 ? 1 : -1;
  const reached = layout.lineOf(clamp(layout.rowOf(view.cursor) + distance, layout.height - 1));
  const start = reached === view.cursor ? reached + step : reached;
  const cursor = findSelectable(view.page, start, step);
  if (cursor === undefined) {
    // Text beyond the last selectable line must still be reachable.
    const last = findSelectable(view.page, reached, step > 0 ? -1 : 1) ?? view.cursor;
    return withCursor({ ...view, scroll: clamp(top + distance, maxScroll) }, last);
  }
  const [firstRow, endRow] = [layout.rowOf(cursor), layout.rowOf(cursor + 1)];
  const margin = clamp(findMargin(viewport), rows - (endRow - firstRow));
  // A move by a screen takes the text along, and not only the cursor.
  const wanted = Math.abs(distance) > 1 ? top + distance : top;
  const scrolled = Math.min(firstRow - margin, Math.max(wanted, endRow + margin - rows));
  return withCursor({ ...view, scroll: clamp(scrolled, maxScroll) }, cursor);
}

function findMargin({ rows }: Viewport): number {
  return Math.min(CURSOR_MARGIN, Math.floor(rows / 4));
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
