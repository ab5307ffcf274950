import { ADAPTERS } from '../../hosts/adapters.ts';
import { searchJournal } from '../../journal/history.ts';
import { isFeedRow, mayBeFeedRow } from '../../journal/row.ts';
import { displayPath } from '../../project/checkout.ts';
import type { Session } from '../../sessions/fold.ts';
import { describeEnforcement, readSessionState } from '../../sessions/state.ts';
import { formatDuration } from '../../text/format.ts';
import { line, span, textLines, type Line } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown-lines.ts';
import type { Dashboard } from '../dashboard.ts';
import { listPage } from './list.ts';
import { rowItems } from './row.ts';
import { section } from './section.ts';
import { openPage } from './stack.ts';

const MAX_OUTCOMES = 50;
const MAX_FILES = 100;

/** Everything known about one session, as of now. */
export async function openSession({ store, sessionSections }: Dashboard, session: Session): Promise<void> {
  const { key, root, project, host } = session.ref;
  const rows = await searchJournal({
    since: session.startedAt,
    mayMatch: (json) => json.includes(key) && (mayBeFeedRow(json) || json.includes('"written"')),
    matches: (row) => row.session.key === key,
  });
  const files = [...new Set(rows.flatMap((row) => (row.type === 'tool-end' && row.written) || []))].sort();
  const fileLines = files.slice(0, MAX_FILES).map((path) => line(displayPath(root, path)));
  const items = [
    ...factLines(session).map((text) => ({ line: text })),
    ...section('Prompt', session.prompt ? textLines(session.prompt) : []),
    ...[...sessionSections].flatMap((listItems) => listItems(session)),
    ...section(`Files edited: ${files.length}`, fileLines),
    ...section('Closing message', session.closingMessage ? markdownLines(session.closingMessage) : []),
    ...section('Outcomes and verdicts', rowItems(store, rows.filter(isFeedRow).slice(0, MAX_OUTCOMES))),
  ];
  openPage(store, listPage(`session:${key}`, `${project} · ${ADAPTERS[host].label}`, items));
}

function factLines(session: Session): Line[] {
  const { state, since, detail } = readSessionState(session);
  const { root, branch } = session.ref;
  return [
    line(span(`${state} for ${formatDuration(Date.now() - since)}`, 'strong'), detail ? `: ${detail}` : ''),
    line(span([describeEnforcement(session), branch, root].filter(Boolean).join(' · '), 'dim')),
    ...session.subagents.map(({ type }) => line(span(`subagent: ${type}`, 'dim'))),
    ...(session.fault ? textLines(`paqad failed here: ${session.fault}`, 'bad') : []),
  ];
}
