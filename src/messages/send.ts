import type { Dashboard } from '../dashboard/dashboard.ts';
import { queueMessage } from '../sessions/inbox.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import type { MessageKind } from './kinds.ts';

/** Gets text to a session's model by the best way there is. The dashboard shows whether it has arrived. */
export function sendToAgent(_dashboard: Dashboard, session: SessionRef, text: string, _kind: MessageKind): void {
  queueMessage(session.key, text);
}
