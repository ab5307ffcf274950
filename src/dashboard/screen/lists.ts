import { BLANK_LINE, line, span, type Line, type Row } from '../../text/line.ts';
import { layOut } from '../../text/wrap.ts';
import type { DashboardState } from '../store.ts';
import { feedLines } from './feed-lines.ts';
import { planScreen } from './plan.ts';
import { selectedNoteRows } from './session-notes.ts';

const WELCOME: readonly Line[] = [
  BLANK_LINE,
  line(span('No agent is running.', 'strong')),
  BLANK_LINE,
  line(
    'Run ',
    span('paqad install', 'accent'),
    ' once. Claude Code, Codex CLI and Gemini CLI then appear here as they start.',
  ),
  BLANK_LINE,
  line('Press ', span('d', 'accent'), ' for a demo with scripted agents.'),
];

export function noteRows(state: DashboardState): Row[] {
  const { listColumns, noteRows: height } = planScreen(state);
  return selectedNoteRows(state, listColumns).slice(0, height);
}

/** The latest outcomes, newest first, in the room that is left. */
export function feedRows(state: DashboardState): Row[] {
  const { listColumns, feedRows: height } = planScreen(state);
  const isEmpty = state.sessions.length + state.cards.length === 0;
  const latest = feedLines(state.feed.slice(-height).reverse());
  const lines = [...(isEmpty ? WELCOME : []), ...(height > 3 ? [BLANK_LINE] : []), ...latest];
  const rows = layOut(lines, listColumns - 2).rows(0, height);
  return rows.map((row) => [span(' '), ...row]);
}
