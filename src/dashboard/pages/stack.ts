import type { Page } from '../panel.ts';
import type { DashboardStore, PageView } from '../store.ts';

export function openPage(store: DashboardStore, page: Page, cursor = 0): void {
  const others = store.getState().pages.filter((view) => view.page.id !== page.id);
  store.setState({ pages: [...others, withCursor({ page, scroll: 0, cursor }, nearestSelectable(page, cursor))] });
}

/** Replaces the open page with this id, keeping the place in it. */
export function updatePage(store: DashboardStore, page: Page): void {
  const refresh = (view: PageView): PageView => withCursor({ ...view, page }, nearestSelectable(page, view.cursor));
  store.setState(({ pages }) => ({ pages: pages.map((view) => (view.page.id === page.id ? refresh(view) : view)) }));
}

export function closePage(store: DashboardStore): void {
  store.setState(({ pages }) => ({ pages: pages.slice(0, -1) }));
}

export function withCursor({ page, scroll }: PageView, cursor: number): PageView {
  return { page: page.titleAt ? { ...page, title: page.titleAt(cursor) } : page, scroll, cursor };
}

/** The first line from `start` on, in the given direction, that the cursor can stop on. */
export function findSelectable(page: Page, start: number, step: 1 | -1): number | undefined {
  for (let index = start; page.isSelectable && index >= 0 && index < page.lines.length; index += step) {
    if (page.isSelectable(index)) return index;
  }
  return undefined;
}

function nearestSelectable(page: Page, index: number): number {
  return findSelectable(page, index, 1) ?? findSelectable(page, Math.min(index, page.lines.length - 1), -1) ?? -1;
}
