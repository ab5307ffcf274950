import { listLines } from '../../migrations/listing.ts';
import type { Migration } from '../../migrations/migration.ts';
import type { Checkout } from '../../project/checkout.ts';
import { plural } from '../../text/format.ts';
import { BLANK_LINE, line, span, type Line } from '../../text/line.ts';
import type { Actions, Card } from '../panel.ts';

/** A whole migration with its risky statements marked. Nothing is granted until its end has been on screen. */
export async function migrationCard(
  id: string,
  { root, name }: Checkout,
  migration: Migration,
  actions: Actions,
): Promise<Card> {
  const { path, digest, risks } = migration;
  const summary =
    risks.length > 0
      ? span(`${plural(risks.length, 'risky statement')}, marked with !`, 'bad')
      : span('No risky statement found', 'dim');
  return {
    id,
    revision: `${digest} ${Object.keys(actions).join()}`,
    title: 'Migration',
    project: { root, name },
    since: Date.now(),
    urgency: 'open',
    tone: risks.length > 0 ? 'bad' : 'attention',
    lines: [line(span(path, 'strong')), line(summary), BLANK_LINE, ...(await codeLines(migration))],
    readToEnd: true,
    actions,
  };
}

async function codeLines(migration: Migration): Promise<Line[]> {
  const lines = await listLines(migration);
  const width = String(lines.length).length;
  return lines.flatMap(({ number, text, isRisky, notes }): Line[] => {
    const gutter = [span(isRisky ? '! ' : '  ', 'bad'), span(`${String(number).padStart(width)} `, 'dim')];
    return [
      isRisky ? { gutter, spans: [span(text, 'bad')] } : { gutter, spans: [span(text)], language: migration.path },
      ...notes.map((note) => ({
        gutter: [span(`${' '.repeat(width + 3)}^ `, 'attention')],
        spans: [span(note, 'attention')],
      })),
    ];
  });
}
