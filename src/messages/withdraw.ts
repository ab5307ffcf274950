import { appendToJournal } from '../journal/files.ts';
import { listInbox, removeEntry, takeEntry } from '../sessions/inbox.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { describeMessage } from './feed.ts';

/** Takes back the newest message that a person queued, or what is left of it. Throws when there is none. */
export function withdrawMessage(session: SessionRef): void {
  const inbox = listInbox(session.key);
  const label = inbox.findLast((entry) => entry.label)?.label;
  if (!label) throw new Error('Nothing is queued for this session.');
  const taken = inbox.flatMap((entry) => (entry.label?.id === label.id && takeEntry(entry)) || []);
  if (taken.length === 0) throw new Error('Too late: the agent is getting it just now.');
  taken.forEach(removeEntry);
  appendToJournal(session, describeMessage(label, 'withdrawn'));
}
