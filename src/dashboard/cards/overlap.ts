import type { RowOf } from '../../journal/row.ts';
import { line, span, textLines } from '../../text/line.ts';
import type { Card } from '../panel.ts';

const MAX_WARNINGS = 50;
const HEADING = line(span('This agent edits what another has changed. It was warned, and goes on.', 'attention'));

/** One card for a session, which gathers its warnings until it is dismissed. */
export function overlapCard(id: string, row: RowOf<'outcome'>, earlier: Card | undefined, dismiss: () => void): Card {
  // What follows the first line is advice for the agent.
  const warnings = [...(earlier?.lines.slice(1) ?? []), ...textLines(row.reason).slice(0, 1)];
  return {
    id,
    session: row.session,
    title: 'Overlap',
    since: earlier?.since ?? row.at,
    urgency: 'open',
    tone: 'attention',
    lines: [HEADING, ...warnings.slice(-MAX_WARNINGS)],
    actions: { handBack: { label: 'dismiss', run: dismiss } },
  };
}
