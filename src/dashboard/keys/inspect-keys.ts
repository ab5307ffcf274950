import { selectedSession, topPage, visibleCard } from '../focus.ts';
import { approvalsPage } from '../pages/approvals.ts';
import { openHistory } from '../pages/history.ts';
import { isWaivable, rowPage } from '../pages/row.ts';
import { openSession } from '../pages/session.ts';
import { openPage } from '../pages/stack.ts';
import { openSummary } from '../pages/summary.ts';
import type { DashboardState } from '../store.ts';
import { bindAction, needsMainScreen, startAction, type Binding } from './binding.ts';

const SESSION_PAGE: Omit<Binding, 'keys'> = {
  group: 'Inspecting',
  description: "Open the selected session's page",
  unavailable: (state) => needsMainScreen(state) ?? (selectedSession(state) ? undefined : 'There is no session.'),
  run(dashboard) {
    const session = selectedSession(dashboard.store.getState());
    return session && openSession(dashboard, session);
  },
};

export const INSPECT_KEYS: readonly Binding[] = [
  { ...SESSION_PAGE, keys: ['i', 'enter'], label: 'inspect' },
  {
    keys: ['h'],
    group: 'Inspecting',
    label: 'history',
    description: 'History of outcomes, where any row opens',
    unavailable: needsMainScreen,
    run: ({ store }) => openHistory(store),
  },
  bindAction('search', { keys: ['/'], group: 'Inspecting', label: 'search', description: 'Search this list' }),
  {
    keys: ['/'],
    group: 'Inspecting',
    description: 'Search the history',
    unavailable: needsMainScreen,
    run: ({ store }) => startAction(store, { prompt: 'Search', submit: (text) => openHistory(store, { text }) }),
  },
  bindAction('filter', {
    keys: ['f'],
    group: 'Inspecting',
    label: 'filter',
    description: 'Filter the history by project, gate or outcome',
  }),
  {
    keys: ['w'],
    group: 'Inspecting',
    description: "With no card, open the selected session's last refusal, to waive it",
    unavailable: (state) =>
      !topPage(state) && !visibleCard(state) && lastRefusal(state) ? undefined : 'There is nothing here to waive.',
    run({ store }) {
      const row = lastRefusal(store.getState());
      if (row) openPage(store, rowPage(store, row));
    },
  },
  {
    keys: ['A'],
    group: 'Inspecting',
    description: 'Remembered approvals, to revoke them',
    unavailable: needsMainScreen,
    run: ({ store }) => openPage(store, approvalsPage(store)),
  },
  {
    keys: ['S'],
    group: 'Inspecting',
    description: 'Summary of refusals, waivers, verdicts and waiting',
    unavailable: needsMainScreen,
    run: ({ store }) => openSummary(store),
  },
];

function lastRefusal(state: DashboardState): DashboardState['feed'][number] | undefined {
  const key = selectedSession(state)?.ref.key;
  return state.feed.findLast((row) => row.session.key === key && isWaivable(row));
}
