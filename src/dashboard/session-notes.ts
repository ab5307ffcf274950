import { isDeepStrictEqual } from 'node:util';
import type { Line, Row } from '../text/line.ts';
import type { DashboardStore } from './store.ts';

/** What a source adds to a session on the main screen. */
export type SessionNote = {
  /** A few characters in the session's row. */
  readonly badge?: Row;
  /** Shown below the card while the session is selected. */
  readonly line?: Line;
};

/** Sets or clears one topic's note on a session. Topics are drawn in the order of their names. */
export function setSessionNote(store: DashboardStore, sessionKey: string, topic: string, note?: SessionNote): void {
  const { sessionNotes } = store.getState();
  if (isDeepStrictEqual(sessionNotes[sessionKey]?.[topic], note)) return;
  store.setState({ sessionNotes: { ...sessionNotes, [sessionKey]: { ...sessionNotes[sessionKey], [topic]: note } } });
}
