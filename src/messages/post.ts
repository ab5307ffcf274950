import { stripVTControlCharacters } from 'node:util';
import { appendToJournal } from '../journal/files.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import { queueEntry, type Label } from '../sessions/inbox.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { uniqueId } from '../text/short-hash.ts';
import { describeMessage } from './feed.ts';
import type { MessageKind } from './kinds.ts';

/** Two parts fit one hook's reply, and one fits beside whatever else the reply says. */
const PART_BYTES = 4400;
const MAX_BYTES = 200_000;
const EXCERPT_LENGTH = 120;

/** Queues a person's text for a session's model, and tells the feed. The dashboard wakes the agent if it must. */
export function postMessage(session: SessionRef, given: string, kind: MessageKind): void {
  if (Buffer.byteLength(given) > MAX_BYTES) throw new Error('Not sent: a message can be at most 200 kB long.');
  const text = stripVTControlCharacters(given)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '');
  const label: Label = {
    id: uniqueId(),
    kind,
    excerpt: maskedExcerpt(text.replace(/^paqad: /, ''), EXCERPT_LENGTH),
    agentPid: session.sharedProcess ? undefined : session.pid,
  };
  // Hosts may present the text as a prompt. Its first word keeps it from counting as a new request, or as a command.
  const parts = splitText(/^paqad\b/.test(text) ? text : `paqad: the user sent this from the dashboard:\n${text}`);
  for (const [index, part] of parts.entries()) {
    const isLastPart = index === parts.length - 1;
    const advice = isLastPart ? '' : ' Read the rest before you act: it comes when you end your turn, if not sooner.';
    const heading = parts.length > 1 ? `paqad: part ${index + 1} of ${parts.length} of one message.${advice}\n` : '';
    const id = `${label.id}-${String(index).padStart(3, '0')}`;
    queueEntry(session.key, id, { text: heading + part, label, isLastPart });
  }
  appendToJournal(session, { ...describeMessage(label, 'queued'), detail: maskedExcerpt(text, MESSAGE_LENGTH) });
}

/** Cuts after a line or a word where there is one. Codex counts its limit in bytes. */
function splitText(text: string): string[] {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(PART_BYTES));
  if (read === text.length) return [text];
  const breaks = ['\n', ' '].map((mark) => text.lastIndexOf(mark, read - 1) + 1);
  const end = breaks.find((index) => index > read / 2) ?? read;
  return [text.slice(0, end), ...splitText(text.slice(end))];
}
