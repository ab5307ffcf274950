import type { Dashboard } from '../dashboard/dashboard.ts';
import { catchUp } from '../dashboard/sources/journal.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import type { MessageKind } from './kinds.ts';
import { postMessage } from './post.ts';

/** Gets text to a session's model by the best way there is. The dashboard shows whether it has arrived. */
export function sendToAgent(dashboard: Dashboard, session: SessionRef, text: string, kind: MessageKind): void {
  catchUp(dashboard);
  postMessage(findCurrentSession(dashboard, session), text, kind);
  catchUp(dashboard);
}

/** A card or a text line can outlast a `/clear`, after which the same agent has another key. */
function findCurrentSession({ journal }: Dashboard, session: SessionRef): SessionRef {
  const { key, host, pid, sharedProcess } = session;
  const isSuccessor = (other: SessionRef): boolean =>
    other.host === host && pid !== undefined && other.pid === pid && !sharedProcess;
  const known = journal.sessions.get(key) ?? [...journal.sessions.values()].findLast(({ ref }) => isSuccessor(ref));
  return known?.ref ?? session;
}
