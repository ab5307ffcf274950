import type { Layout } from '../../text/wrap.ts';
import { currentCard, topPage } from '../focus.ts';
import type { DashboardState } from '../store.ts';
import { layOutOnce } from './layout-cache.ts';
import { cardBody } from './menu.ts';
import { promptRows } from './prompt-rows.ts';

const SIDE_BY_SIDE_COLUMNS = 120;
const HEADER_AND_FOOTER_ROWS = 2;
const BORDER_ROWS = 2;
/** Two borders and their padding. */
export const FRAME_COLUMNS = 4;

/** The visible part of a card's or page's text. */
export type Viewport = {
  readonly layout: Layout;
  readonly rows: number;
  readonly scroll: number;
  readonly maxScroll: number;
};

export type ScreenPlan = {
  readonly sideBySide: boolean;
  readonly bodyRows: number;
  readonly listColumns: number;
  readonly cardColumns: number;
  readonly sessionRows: number;
  readonly feedRows: number;
  readonly menuRows: number;
  /** Of the top page, or else of the current card. */
  readonly viewport?: Viewport;
};

/** Shares out the pane. Keys and components both read this, so they agree on what is visible. */
export function planScreen(state: DashboardState): ScreenPlan {
  const { columns, rows } = state.size;
  const chooserRows = state.chooser ? state.chooser.options.length + 1 : 0;
  const bodyRows = Math.max(0, rows - HEADER_AND_FOOTER_ROWS - promptRows(state).length - chooserRows);
  const sideBySide = columns >= SIDE_BY_SIDE_COLUMNS;
  const listColumns = sideBySide ? Math.min(84, Math.floor(columns * 0.42)) : columns;
  const cardColumns = sideBySide ? columns - listColumns - 1 : columns;
  const base = { sideBySide, bodyRows, listColumns, cardColumns, sessionRows: 0, feedRows: 0, menuRows: 0 };

  const view = topPage(state);
  if (view) {
    const layout = layOutOnce(view.page.lines, columns - FRAME_COLUMNS - (view.page.isSelectable ? 2 : 0));
    return { ...base, viewport: toViewport(layout, bodyRows - BORDER_ROWS, view.scroll) };
  }

  const sessionCount = state.sessions.length;
  const reserved = sideBySide ? 0 : Math.min(sessionCount, Math.floor(bodyRows / 5));
  const card = planCard(state, cardColumns - FRAME_COLUMNS, bodyRows - reserved - BORDER_ROWS);
  const cardRows = card && !sideBySide ? card.viewport.rows + card.menuRows + BORDER_ROWS : 0;
  const listRows = Math.max(0, bodyRows - cardRows);
  const sessionRows = sessionCount * 2 <= listRows ? sessionCount * 2 : Math.min(sessionCount, listRows);
  return { ...base, ...card, sessionRows, feedRows: listRows - sessionRows };
}

function planCard(
  state: DashboardState,
  width: number,
  room: number,
): { viewport: Viewport; menuRows: number } | undefined {
  const card = currentCard(state);
  if (!card) return undefined;
  const layout = layOutOnce(cardBody(card, width), width);
  // The menu's first row is the gap above it.
  const wanted = card.menu ? card.menu.options.length + 1 : 0;
  const menuRows = Math.max(0, Math.min(wanted, Math.max(room - layout.height, Math.ceil(room / 2))));
  const viewport = toViewport(layout, Math.min(layout.height, room - menuRows), state.cardView?.scroll ?? 0);
  return { viewport, menuRows };
}

function toViewport(layout: Layout, room: number, scroll: number): Viewport {
  const rows = Math.max(0, room);
  const maxScroll = Math.max(0, layout.height - rows);
  return { layout, rows, maxScroll, scroll: Math.min(scroll, maxScroll) };
}
