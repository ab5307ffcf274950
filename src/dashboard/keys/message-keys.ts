import { ADAPTERS } from '../../hosts/adapters.ts';
import { MESSAGE_TOPIC } from '../../messages/feed.ts';
import { sendToAgent } from '../../messages/send.ts';
import { withdrawMessage } from '../../messages/withdraw.ts';
import type { SessionRef } from '../../sessions/session-ref.ts';
import { errorMessage } from '../../text/format.ts';
import type { Dashboard } from '../dashboard.ts';
import { selectedSession, topPage, visibleCard } from '../focus.ts';
import type { DashboardState } from '../store.ts';
import { showToast } from '../toast.ts';
import type { Binding } from './binding.ts';

export const MESSAGE_KEYS: readonly Binding[] = [
  {
    keys: ['T'],
    group: 'Answering',
    label: 'withdraw',
    description: "Withdraw the session's newest queued message",
    unavailable: (state) =>
      state.sessionNotes[findAddressee(state)?.key ?? '']?.[MESSAGE_TOPIC]?.badge ? undefined : 'Nothing is queued.',
    run({ store }) {
      const session = findAddressee(store.getState());
      if (!session) return;
      withdrawMessage(session);
      showToast(store, 'Withdrawn. Its text stays in the history.', 'good');
    },
  },
  {
    keys: ['t'],
    group: 'Answering',
    label: 'talk',
    description: "Send a message to the card's session, or to the selected one",
    unavailable: (state) => (findAddressee(state) ? undefined : 'There is no session here to talk to.'),
    run: openMessageLine,
  },
];

/** The line names its session, and keeps to it whatever cards come and go meanwhile. */
function openMessageLine(dashboard: Dashboard): void {
  const session = findAddressee(dashboard.store.getState());
  if (!session) return;
  const submit = (text: string): string | undefined => {
    if (text === '') return 'Type something, or press Esc.';
    try {
      sendToAgent(dashboard, session, text, 'message');
      return undefined;
    } catch (error) {
      return errorMessage(error);
    }
  };
  const prompt = `To ${session.project} · ${ADAPTERS[session.host].label}`;
  dashboard.store.setState({ input: { prompt, text: '', cursor: 0, submit } });
}

function findAddressee(state: DashboardState): SessionRef | undefined {
  const page = topPage(state)?.page;
  if (page) return state.sessions.find(({ ref }) => page.id === `session:${ref.key}`)?.ref;
  return visibleCard(state)?.session ?? selectedSession(state)?.ref;
}
