import type { Layout } from '../../text/wrap.ts';
import { currentCard, topPage } from '../focus.ts';
import type { DashboardState } from '../store.ts';
import { layOutOnce } from './layout-cache.ts';
import { layOutMenu, type MenuLayout } from './menu.ts';
import { promptRows } from './prompt-rows.ts';
import { selectedNoteRows } from './session-notes.ts';

const SIDE_BY_SIDE_COLUMNS = 120;
const HEADER_AND_FOOTER_ROWS = 2;
const BORDER_ROWS = 2;
/** Two borders and their padding. */
const FRAME_COLUMNS = 4;
/** From this width a session's details fit beside it. Below it they take a second row, where the pane is tall enough. */
export const DETAILS_BESIDE_COLUMNS = 70;

/** The visible part of a card's or page's text. */
export type Viewport = {
  readonly layout: Layout;
  readonly rows: number;
  readonly scroll: number;
  readonly maxScroll: number;
};

export type ScreenPlan = {
  readonly sideBySide: boolean;
  readonly listColumns: number;
  readonly cardColumns: number;
  readonly sessionRows: number;
  readonly noteRows: number;
  readonly feedRows: number;
  readonly menu?: MenuLayout;
  /** Of the top page, or else of the current card. */
  readonly viewport?: Viewport;
};

const plans = new WeakMap<DashboardState, ScreenPlan>();

/** Shares out the pane. Keys and components both read this, so they agree on what is visible. */
export function planScreen(state: DashboardState): ScreenPlan {
  const plan = plans.get(state) ?? makePlan(state);
  plans.set(state, plan);
  return plan;
}

function makePlan(state: DashboardState): ScreenPlan {
  const { columns, rows } = state.size;
  const chooserRows = state.chooser ? state.chooser.options.length + 1 : 0;
  const bodyRows = Math.max(0, rows - HEADER_AND_FOOTER_ROWS - promptRows(state).length - chooserRows);
  const sideBySide = columns >= SIDE_BY_SIDE_COLUMNS;
  const listColumns = sideBySide ? Math.min(90, Math.floor(columns * 0.45)) : columns;
  const cardColumns = sideBySide ? columns - listColumns - 1 : columns;
  const base = { sideBySide, listColumns, cardColumns, sessionRows: 0, noteRows: 0, feedRows: 0 };

  const view = topPage(state);
  if (view) {
    const layout = layOutOnce(view.page.lines, columns - FRAME_COLUMNS - (view.page.isSelectable ? 2 : 0));
    return { ...base, viewport: toViewport(layout, bodyRows - BORDER_ROWS, view.scroll) };
  }

  // The list's height does not depend on the card's, so that it holds still from one card to the next.
  const sharesColumn = !sideBySide && state.cardView !== undefined;
  const listRoom = Math.round(bodyRows * (sharesColumn ? 0.25 : 0.7));
  const count = state.sessions.length;
  const twoRowsEach = listColumns < DETAILS_BESIDE_COLUMNS && count * 2 <= listRoom;
  const sessionRows = twoRowsEach ? count * 2 : Math.min(count, listRoom);
  const notes = selectedNoteRows(state, listColumns).length;
  const cardRoom = sideBySide ? bodyRows : bodyRows - sessionRows - (bodyRows > 20 ? notes : 0);
  const card = planCard(state, cardColumns - FRAME_COLUMNS, cardRoom - BORDER_ROWS);
  const left = Math.max(0, bodyRows - sessionRows - (card && sharesColumn ? card.height + BORDER_ROWS : 0));
  const noteRows = Math.min(notes, left);
  return { ...base, viewport: card?.viewport, menu: card?.menu, sessionRows, noteRows, feedRows: left - noteRows };
}

type CardPlan = { readonly viewport: Viewport; readonly menu?: MenuLayout; readonly height: number };

function planCard(state: DashboardState, width: number, room: number): CardPlan | undefined {
  const card = currentCard(state);
  if (!card || !state.cardView) return undefined;
  const layout = layOutOnce(card.lines, width);
  // One row is the gap between the text and the menu.
  const menuRoom = Math.max(room - 1 - layout.height, Math.ceil(room / 2));
  const menu = card.menu && layOutMenu(card.menu, state.cardView, width, menuRoom);
  const menuRows = menu ? menu.options.flat().length + 1 : 0;
  const viewport = toViewport(layout, Math.min(layout.height, room - menuRows), state.cardView.scroll);
  return { viewport, menu, height: viewport.rows + menuRows };
}

function toViewport(layout: Layout, room: number, scroll: number): Viewport {
  const rows = Math.max(0, room);
  const maxScroll = Math.max(0, layout.height - rows);
  return { layout, rows, maxScroll, scroll: Math.min(scroll, maxScroll) };
}
