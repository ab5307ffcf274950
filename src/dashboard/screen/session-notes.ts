import { span, type Row, type Span } from '../../text/line.ts';
import { layOut } from '../../text/wrap.ts';
import { selectedSession } from '../focus.ts';
import type { SessionNote } from '../session-notes.ts';
import type { DashboardState } from '../store.ts';

const MAX_NOTE_ROWS = 5;

export function badgeSpans(state: DashboardState, sessionKey: string): Span[] {
  return listNotes(state, sessionKey).flatMap(({ badge }) => (badge ? [...badge, span('  ')] : []));
}

export function selectedNoteRows(state: DashboardState, columns: number): Row[] {
  const lines = listNotes(state, selectedSession(state)?.ref.key ?? '').flatMap(({ line }) => line ?? []);
  return layOut(lines, columns - 2)
    .rows(0, MAX_NOTE_ROWS)
    .map((row) => [span(' '), ...row]);
}

function listNotes({ sessionNotes }: DashboardState, sessionKey: string): SessionNote[] {
  const notes = sessionNotes[sessionKey] ?? {};
  return Object.keys(notes)
    .sort()
    .flatMap((topic) => notes[topic] ?? []);
}
