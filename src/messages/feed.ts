import type { JournalEntry } from '../journal/row.ts';
import type { Label } from '../sessions/inbox.ts';
import { MESSAGE_KINDS } from './kinds.ts';

export const MESSAGE_TOPIC = 'message';

const TONES = { queued: 'dim', waiting: 'attention', delivered: 'good', withdrawn: 'dim' } as const;

/** The feed's row for one step of a message. */
export function describeMessage(label: Label, word: keyof typeof TONES): Extract<JournalEntry, { type: 'note' }> {
  return { type: 'note', topic: MESSAGE_TOPIC, word, tone: TONES[word], summary: nameMessage(label) };
}

export function nameMessage({ kind, excerpt }: Label): string {
  return `${MESSAGE_KINDS[kind]}: ${excerpt.replace(/\s+/g, ' ')}`;
}
