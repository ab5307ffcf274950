import { nameSlot, type VerdictBoard, type VerdictView } from '../../review/verdict-view.ts';
import { isRunning, type Verdict } from '../../verify/verdict.ts';
import { topPage } from '../focus.ts';
import type { Page } from '../panel.ts';
import { openPage, updatePage } from './stack.ts';

/** Opens a page that is made again whenever its session's verdict or comments change. */
export function openLivePage(board: VerdictBoard, verdict: Verdict, makePage: (view: VerdictView) => Page): void {
  const { store, guard } = board.dashboard;
  let shown = board.find(verdict);
  if (!shown) throw new Error('That verdict is no longer kept.');
  let page = makePage(shown);
  const follow = (): void => {
    const view = board.find(verdict);
    if (!store.getState().pages.some((open) => open.page.actions === page.actions)) board.listeners.delete(follow);
    else if (view && view !== shown) {
      // A page keeps its id, so the key guard would not notice that it now asks something else.
      const asksAnew = nameRevision(view.verdict) !== nameRevision(shown?.verdict ?? verdict);
      [shown, page] = [view, makePage(view)];
      updatePage(store, page);
      if (asksAnew && topPage(store.getState())?.page.id === page.id) guard.restart();
    }
  };
  openPage(store, page);
  board.listeners.add(follow);
}

/** Differs when a verdict comes to ask something else, and not for mere progress. */
export function nameRevision(verdict: Verdict): string {
  return `${verdict.id} ${isRunning(verdict) ? 'running' : verdict.word} ${verdict.stale !== undefined}`;
}

/** Closes a verdict's own page and its review, whatever has been opened above them. */
export function closeVerdictPages({ dashboard: { store } }: VerdictBoard, verdict: Verdict): void {
  const ids = [nameSlot(verdict), `${nameSlot(verdict)}\nreview`];
  store.setState(({ pages }) => ({ pages: pages.filter(({ page }) => !ids.includes(page.id)) }));
}
