import type { JournalRow, WaitResult } from '../../journal/row.ts';
import { formatClock } from '../../text/format.ts';
import { span, type Line, type Tone } from '../../text/line.ts';
import { padRow } from '../../text/wrap.ts';

const RESULT_TONES: Readonly<Record<WaitResult, Tone>> = {
  allowed: 'good',
  answered: 'good',
  refused: 'bad',
  'handed back': 'dim',
  settled: 'dim',
  retired: 'dim',
  unanswered: 'attention',
};

const WORD_COLUMNS = 8;
const MAX_PROJECT_COLUMNS = 14;

/** What happened in a row, in one word, and to what. */
export type Happening = { readonly word: string; readonly tone: Tone; readonly gate: string; readonly subject: string };

/** A line for each row: when, where, what happened, and to what. */
export function feedLines(rows: readonly JournalRow[]): Line[] {
  const longest = rows.reduce((width, { session }) => Math.max(width, session.project.length), 0);
  return rows.map((row) => {
    const { word, tone, subject } = describeRow(row);
    const spans = [
      span(`${formatClock(row.at)}  `, 'dim'),
      ...padRow([span(row.session.project)], Math.min(longest, MAX_PROJECT_COLUMNS)),
      span(`  ${word.padEnd(WORD_COLUMNS)} `, tone),
      span(subject.slice(0, 300).replace(/\s+/g, ' '), 'dim'),
    ];
    return { spans, clip: true };
  });
}

export function describeRow(row: JournalRow): Happening {
  switch (row.type) {
    case 'wait-end':
      return { word: row.result, tone: RESULT_TONES[row.result], gate: row.kind, subject: row.summary };
    case 'outcome': {
      const subject = `${row.summary}: ${row.reason}`;
      return row.outcome === 'refuse'
        ? { word: 'refused', tone: 'bad', gate: row.gate, subject }
        : { word: 'warned', tone: 'attention', gate: row.gate, subject };
    }
    case 'note':
      return { word: row.word, tone: row.tone, gate: row.topic, subject: row.summary };
    case 'fault':
      return { word: 'unguarded', tone: 'bad', gate: 'fault', subject: row.message };
    default:
      return { word: row.type, tone: 'dim', gate: '', subject: '' };
  }
}
