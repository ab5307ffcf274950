import { ADAPTERS } from '../../hosts/adapters.ts';
import type { Session } from '../../sessions/fold.ts';
import { describeEnforcement, isUnguarded, readSessionState, type SessionState } from '../../sessions/state.ts';
import { plural } from '../../text/format.ts';
import { span, type Row, type Span, type Tone } from '../../text/line.ts';
import { fitRow, padRow, rowWidth } from '../../text/wrap.ts';
import { selectedSession } from '../focus.ts';
import type { DashboardState } from '../store.ts';
import { planScreen } from './plan.ts';
import { formatAge } from './session-age.ts';
import { badgeSpans } from './session-notes.ts';

const HOST_COLUMNS = 6;
const STATE_COLUMNS = 20;
const MIN_DETAIL_COLUMNS = 10;

const MARKS: Readonly<Record<SessionState['state'], { glyph: string; tone: Tone }>> = {
  waiting: { glyph: '●', tone: 'attention' },
  working: { glyph: '◐', tone: 'accent' },
  idle: { glyph: '○', tone: 'dim' },
  ended: { glyph: '×', tone: 'dim' },
};

/** One or two rows for each session. A list longer than its room follows the selection. */
export function sessionRows(state: DashboardState): Row[] {
  const { listColumns, sessionRows: height } = planScreen(state);
  const { sessions, now } = state;
  const width = listColumns - 1;
  const selected = selectedSession(state);
  const shownCount = sessions.length <= height ? sessions.length : Math.max(height - 1, Math.min(height, 1));
  const position = selected ? sessions.indexOf(selected) : 0;
  const first = Math.max(0, Math.min(position - Math.floor(shownCount / 2), sessions.length - shownCount));
  const shown = sessions.slice(first, first + shownCount);
  const longestName = Math.max(0, ...shown.map(({ ref }) => rowWidth([span(ref.project)])));
  const nameColumns = Math.min(longestName, Math.floor(width * 0.3));

  const rows = shown.flatMap((session): Row[] => {
    const lead = leadSpans(session, session === selected, nameColumns);
    const details = [...badgeSpans(state, session.ref.key), ...detailSpans(session)];
    const room = width - rowWidth(lead);
    const alone = (): Row => [...lead, ...stateSpans(session, now, room)];
    if (height === sessions.length * 2) return [alone(), fitRow([span('   '), ...details], width)];
    if (room < STATE_COLUMNS + MIN_DETAIL_COLUMNS) return [alone()];
    return [
      fitRow([...lead, ...padRow(stateSpans(session, now, STATE_COLUMNS), STATE_COLUMNS + 2), ...details], width),
    ];
  });
  const hidden = sessions.length - shown.length;
  return hidden > 0 && rows.length < height ? [...rows, [span(`   and ${hidden} more`, 'dim')]] : rows;
}

function leadSpans(session: Session, isSelected: boolean, nameColumns: number): Span[] {
  const { glyph, tone } = MARKS[readSessionState(session).state];
  return [
    span(isSelected ? '›' : ' ', 'accent'),
    span(`${glyph} `, tone),
    ...padRow([span(session.ref.project, isSelected ? 'strong' : undefined)], nameColumns),
    span(`  ${ADAPTERS[session.ref.host].label.padEnd(HOST_COLUMNS)}  `, 'dim'),
  ];
}

function stateSpans(session: Session, now: number, width: number): Row {
  const { state, detail } = readSessionState(session);
  const age = ` ${formatAge(session, now)}`.trimEnd();
  const warning = isUnguarded(session) ? [span('! ', 'bad')] : [];
  const words = state === 'working' ? span(detail ?? state) : span(state, MARKS[state].tone);
  const ageSpan = span(age, state === 'waiting' ? 'attention' : 'dim');
  return fitRow([...fitRow([...warning, words], Math.max(1, width - age.length)), ageSpan], width);
}

function detailSpans(session: Session): Span[] {
  const { ref, subagents } = session;
  const facts = [ref.branch, subagents.length > 0 && plural(subagents.length, 'subagent')].filter(Boolean);
  const enforcement = span(describeEnforcement(session), isUnguarded(session) ? 'bad' : 'dim');
  return [enforcement, span(facts.map((fact) => ` · ${fact}`).join(''), 'dim')];
}
