import type { JournalRow, WaitResult } from '../../journal/row.ts';
import { formatClock } from '../../text/format.ts';
import { span, type Line, type Span, type Tone } from '../../text/line.ts';

const RESULT_TONES: Readonly<Record<WaitResult, Tone>> = {
  allowed: 'good',
  answered: 'good',
  refused: 'bad',
  'handed back': 'dim',
  retired: 'dim',
  unanswered: 'attention',
};

/** One line of the feed: when, where, what happened, and to what. */
export function feedLine(row: JournalRow): Line {
  return {
    clip: true,
    spans: [span(`${formatClock(row.at)}  `, 'dim'), span(`${row.session.project}  `), ...describe(row)],
  };
}

function describe(row: JournalRow): Span[] {
  const happened = (word: string, tone: Tone, subject: string): Span[] => [
    span(`${word}  `, tone),
    span(subject.replace(/\s+/g, ' '), 'dim'),
  ];
  switch (row.type) {
    case 'wait-end':
      return happened(row.result, RESULT_TONES[row.result], row.summary);
    case 'outcome':
      return row.outcome === 'refuse'
        ? happened('refused', 'bad', `${row.summary}: ${row.reason}`)
        : happened('warned', 'attention', `${row.summary}: ${row.reason}`);
    case 'fault':
      return happened('unguarded', 'bad', row.message);
    default:
      return [span(row.type, 'dim')];
  }
}
