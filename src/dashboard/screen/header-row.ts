import { plural } from '../../text/format.ts';
import { span, type Row } from '../../text/line.ts';
import { padRow } from '../../text/wrap.ts';
import { countWaiting, selectedSession } from '../focus.ts';
import type { DashboardState } from '../store.ts';

export function headerRow(state: DashboardState): Row {
  const waiting = countWaiting(state);
  const live = state.sessions.filter(({ phase }) => phase !== 'ended').length;
  const mode = state.modes[selectedSession(state)?.ref.root ?? ''] ?? '';
  const gap = state.size.columns < 50 ? '  ' : '   ';
  const counts = [
    span(` paqad${gap}`, 'strong'),
    span(`${waiting} waiting`, waiting > 0 ? 'attention' : 'dim'),
    span(`${gap}${plural(live, 'session')}`, 'dim'),
  ];
  return [...padRow(counts, state.size.columns - mode.length - 1), span(mode, mode === 'step' ? 'accent' : 'dim')];
}
