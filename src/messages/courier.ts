import type { Dashboard } from '../dashboard/dashboard.ts';
import { setSessionNote, type SessionNote } from '../dashboard/session-notes.ts';
import { catchUp } from '../dashboard/sources/journal.ts';
import { attempt, showToast } from '../dashboard/toast.ts';
import { appendToJournal } from '../journal/files.ts';
import type { JournalRow } from '../journal/row.ts';
import type { Session } from '../sessions/fold.ts';
import { listInbox, type Label, type Queued } from '../sessions/inbox.ts';
import { errorMessage } from '../text/format.ts';
import { line, span } from '../text/line.ts';
import { describeMessage, MESSAGE_TOPIC, nameMessage } from './feed.ts';
import { wakesAgent } from './kinds.ts';
import { isTurnEnding } from './turn-ending.ts';

/** Each try lists the machine's processes, so they get rarer while the obstacle stays. */
const MAX_PAUSE_MS = 5000;
const AT_THE_LATEST = 'It goes with its next prompt at the latest.';

/** The tries to wake one session for one entry. */
type Errand = { readonly entry: string; tries: number; nextAt: number; obstacle?: string };

/** Gives the function that wakes a session for its inbox and says where things stand. It returns what is still queued. */
export function createCourier(dashboard: Dashboard): (session: Session) => readonly Queued[] {
  const { store } = dashboard;
  const errands = new Map<string, Errand>();
  const underWay = new Set<string>();

  function attend(session: Session): readonly Queued[] {
    const { key } = session.ref;
    const queued = listInbox(key).filter(wakesAgent);
    const [oldest] = queued;
    const cause = oldest && explainWait(session, oldest);
    const errand = oldest && cause === undefined ? runErrand(session, oldest) : undefined;
    if (!errand) errands.delete(key);
    const labels = [...new Map(queued.map(({ label }) => [label?.id, label])).values()].flatMap((label) => label ?? []);
    const note =
      labels.length > 0
        ? describeQueue(labels, cause ?? (errand?.obstacle && `${errand.obstacle} ${AT_THE_LATEST}`))
        : undefined;
    setSessionNote(store, key, MESSAGE_TOPIC, note ?? describeDelivery(session, store.getState().feed));
    return queued;
  }

  function runErrand(session: Session, entry: Queued): Errand {
    const { key } = session.ref;
    const known = errands.get(key);
    const errand = known?.entry === entry.name ? known : { entry: entry.name, tries: 0, nextAt: 0 };
    errands.set(key, errand);
    if (!underWay.has(key) && Date.now() >= errand.nextAt) {
      underWay.add(key);
      attempt(store, () => tryToWake(session, entry, errand).finally(() => underWay.delete(key)));
    }
    return errand;
  }

  async function tryToWake(session: Session, entry: Queued, errand: Errand): Promise<void> {
    const isStillIdle = (): boolean => {
      catchUp(dashboard);
      const now = store.getState().sessions.find(({ ref }) => ref.key === session.ref.key);
      return now !== undefined && explainWait(now, entry) === undefined;
    };
    const { wakeAgent } = await import('./wake.ts');
    const obstacle = await wakeAgent(session, entry, isStillIdle).then(() => undefined, errorMessage);
    errand.nextAt = Date.now() + Math.min(++errand.tries * 500, MAX_PAUSE_MS);
    if (obstacle === undefined || obstacle === errand.obstacle || !entry.label) return;
    errand.obstacle = obstacle;
    showToast(store, `Queued for ${session.ref.project}. ${obstacle}`);
    const row = describeMessage(entry.label, 'waiting');
    appendToJournal(session.ref, { ...row, summary: `${obstacle} (${row.summary})` });
  }

  return attend;
}

/** Why the agent is not to be woken just now. */
function explainWait(session: Session, { isTaken }: Queued): string | undefined {
  const { phase, waits, ref } = session;
  if (phase === 'ended') return 'The agent has ended. It goes if the conversation is resumed.';
  if (isTaken) return 'It is being handed over.';
  if (waits.length > 0) return 'The agent waits for another answer first.';
  if (phase === 'working') return `It goes when the agent ends its ${ref.enforcement === 'record' ? 'turn' : 'step'}.`;
  return isTurnEnding(ref.key) ? "It goes once the turn's checks are done." : undefined;
}

function describeQueue(labels: readonly Label[], cause = 'Waking the agent.'): SessionNote {
  const count = labels.length > 1 ? `${labels.length} queued` : 'queued';
  const names = labels.slice(-1).map(nameMessage);
  return {
    badge: [span(count, 'attention')],
    line: line(span(`${count}: `, 'attention'), cause, span(` ${names.join()}`, 'dim')),
  };
}

/** Stays while the agent works on it. */
function describeDelivery({ ref, phase, phaseSince }: Session, feed: readonly JournalRow[]): SessionNote | undefined {
  const row = feed.findLast((row) => row.session.key === ref.key && row.type === 'note' && row.topic === MESSAGE_TOPIC);
  if (row?.type !== 'note' || row.word !== 'delivered' || phase === 'ended' || row.at < phaseSince) return undefined;
  return { line: { ...line(span('delivered: ', 'good'), span(row.summary, 'dim')), clip: true } };
}
