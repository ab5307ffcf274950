import type { JournalRow } from '../../journal/row.ts';
import { readViews } from '../../review/read-views.ts';
import { nameSlot, type VerdictBoard, type VerdictView } from '../../review/verdict-view.ts';
import { watchFreshness } from '../../review/watch-freshness.ts';
import { errorMessage } from '../../text/format.ts';
import { isRunning, type Verdict } from '../../verify/verdict.ts';
import type { Dashboard } from '../dashboard.ts';
import { visibleCard } from '../focus.ts';
import { section } from '../pages/section.ts';
import { listVerdictItems } from '../pages/verdict.ts';
import type { DashboardState } from '../store.ts';
import { attempt, showToast } from '../toast.ts';
import { createVerdictDrawing } from './verdict-cards.ts';
import { yieldQuietCards } from './yield-quiet-cards.ts';

/** Keeps the verdicts' cards, badges and pages in step with what is stored, and what is stored with the files. */
export function startBoard(dashboard: Dashboard): { refresh(): void; stop(): void } {
  const { store, rowListeners, tickListeners, sessionSections } = dashboard;
  let views = new Map<string, VerdictView>();
  let isStopped = false;
  const freshness = watchFreshness(refresh);
  const find = (verdict: Verdict): VerdictView | undefined => views.get(nameSlot(verdict));
  const check = (verdict: Verdict): Promise<void> => freshness.check(find(verdict)?.verdict ?? verdict);
  const board: VerdictBoard = { dashboard, listeners: new Set(), find, refresh, check };
  const draw = createVerdictDrawing(board);
  const listKept = (): Verdict[] => [...views.values()].map(({ verdict }) => verdict);

  function refresh(): void {
    if (isStopped) return;
    const listedKeys = new Set(store.getState().sessions.map(({ ref }) => ref.key));
    const report = (error: unknown): void => showToast(store, errorMessage(error), 'bad');
    views = readViews(views, { listedKeys, isConfirmed: freshness.isConfirmed, report });
    draw([...views.values()]);
    for (const listener of board.listeners) listener();
    patrol();
  }

  /** A verdict is in sight as its session's badge, as a card or on a page. */
  function patrol(): void {
    const { sessions, cardView, pages } = store.getState();
    const isInSight = (verdict: Verdict): boolean =>
      sessions.some(({ ref }) => ref.key === verdict.session.key) ||
      cardView?.cardId === nameSlot(verdict) ||
      pages.some(({ page }) => page.id.startsWith(nameSlot(verdict)));
    attempt(store, () => freshness.patrol(listKept().filter(isInSight)));
  }

  function noticeRow(row: JournalRow): void {
    if (row.type !== 'tool-end' && row.type !== 'turn-end' && row.type !== 'interrupt' && row.type !== 'prompt') return;
    const written = (row.type === 'tool-end' && row.written) || [];
    for (const verdict of listKept()) {
      const isInside = (path: string): boolean => path.startsWith(`${verdict.root}/`);
      const isNear = row.session.root === verdict.root || row.session.key === verdict.session.key;
      if (isNear || written.some(isInside)) freshness.suspect(verdict);
    }
    patrol();
  }

  function noticeState(state: DashboardState, previous: DashboardState): void {
    const id = visibleCard(state)?.id;
    const arrived = id !== undefined && id !== visibleCard(previous)?.id && views.get(id);
    if (arrived) attempt(store, () => check(arrived.verdict));
    if (state.sessions !== previous.sessions || state.modes !== previous.modes) {
      const isNew = ({ ref }: DashboardState['sessions'][number]): boolean =>
        !previous.sessions.some((other) => other.ref.key === ref.key);
      attempt(store, () => (state.sessions.some(isNew) ? refresh() : draw([...views.values()])));
    }
  }

  rowListeners.add(noticeRow);
  // A check's clock moves, and a killed runner writes nothing.
  tickListeners.add(() => (listKept().some(isRunning) ? refresh() : patrol()));
  sessionSections.add(({ ref }) => {
    const own = [...views.values()].filter(({ verdict }) => verdict.session.key === ref.key);
    return section(
      'Verdict',
      own.flatMap((view) => listVerdictItems(board, view)),
    );
  });
  const unsubscribe = store.subscribe(noticeState);
  const stopYielding = yieldQuietCards(dashboard);
  return {
    refresh,
    stop() {
      isStopped = true;
      unsubscribe();
      stopYielding();
    },
  };
}
