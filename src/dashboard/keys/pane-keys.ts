import { findHeldRequest } from '../../attention/waiting-cards.ts';
import type { SessionRef } from '../../sessions/session-ref.ts';
import { readOwnPlace } from '../../tmux/own-place.ts';
import type { Dashboard } from '../dashboard.ts';
import { selectedSession, topPage, visibleCard } from '../focus.ts';
import type { Card } from '../panel.ts';
import type { DashboardState } from '../store.ts';
import { showToast } from '../toast.ts';
import type { Binding } from './binding.ts';

const STILL_HELD = 'paqad holds this call. Answer it on the dashboard.';

export const PANE_KEYS: readonly Binding[] = [
  {
    keys: ['g'],
    group: 'Moving',
    label: 'go to pane',
    description: "Go to the tmux pane of the card's session, or of the selected one",
    unavailable: explainNoPane,
    run: goToSession,
  },
];

/** Only what is known without asking tmux, since the footer asks on every frame. */
function explainNoPane(state: DashboardState): string | undefined {
  const socket = readOwnPlace()?.socket;
  if (socket === undefined) return 'Going to a pane needs tmux, and the dashboard runs outside it.';
  const session = findTarget(state);
  if (!session) return topPage(state) ? 'Close this page first.' : 'There is no session.';
  if (session.tmux) return session.tmux.socket === socket ? undefined : 'That session is on another tmux server.';
  // Gemini can be set to hide tmux's variables from its hooks, so its pane may still be found.
  return session.sharedProcess || session.host === 'gemini-cli' ? undefined : 'That session runs outside tmux.';
}

function findTarget(state: DashboardState): SessionRef | undefined {
  if (!topPage(state)) return visibleCard(state)?.session ?? selectedSession(state)?.ref;
  return state.sessions.find(({ ref }) => state.pages.some(({ page }) => page.id === `session:${ref.key}`))?.ref;
}

async function goToSession(dashboard: Dashboard): Promise<void> {
  const { store } = dashboard;
  const session = findTarget(store.getState());
  if (!session) return;
  const [{ findSessionPane }, { goToPane }] = await Promise.all([
    import('../../tmux/find-session-pane.ts'),
    import('../../tmux/go-to-pane.ts'),
  ]);
  const { pane, unknown } = await findSessionPane(session);
  if (!pane) return showToast(store, unknown);

  const held = listHeld(store.getState()).filter((card) => card.session?.key === session.key);
  const hidingPrompt = held.filter((card) => findHeldRequest(dashboard, card)?.handBackAfterMs !== undefined);
  const hasNoPrompt = (card: Card): boolean =>
    /^(?:step|guard)$/.test(findHeldRequest(dashboard, card)?.ask.kind ?? '');
  await goToPane(pane.socket, pane.id, held.some(hasNoPrompt) ? STILL_HELD : undefined);
  // The person would otherwise arrive at a window with nothing to answer.
  for (const { actions } of hidingPrompt)
    if (actions.handBack && 'run' in actions.handBack) await actions.handBack.run();
  if (readOwnPlace()?.pane === undefined) leavePopup(dashboard);
}

/** A popup covers the pane, but closing it would end the holds that only this dashboard can answer. */
function leavePopup(dashboard: Dashboard): void {
  if (listHeld(dashboard.store.getState()).length === 0) dashboard.exit('quit');
  else showToast(dashboard.store, 'The pane is under this popup. Answer what is held, or close it with q.');
}

function listHeld({ cards }: DashboardState): Card[] {
  return cards.filter(({ urgency, retired }) => urgency === 'held' && retired === undefined);
}
