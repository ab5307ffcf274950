import { searchJournal } from '../../journal/history.ts';
import { mayBeFeedRow, type RowOf } from '../../journal/row.ts';
import { summarize, tally, type Summary } from '../../journal/summary.ts';
import { formatDuration, plural } from '../../text/format.ts';
import { line, span, type Line } from '../../text/line.ts';
import type { DashboardStore } from '../store.ts';
import { listPage } from './list.ts';
import { rowItems } from './row.ts';
import { section } from './section.ts';
import { openPage } from './stack.ts';

const DAYS = 7;
const BAR_COLUMNS = 14;
const TREND_LENGTH = 30;
const MAX_WAIVERS = 20;
const NONE = [line(span('none', 'dim'))];

const TREND_GLYPHS: Readonly<Record<RowOf<'note'>['tone'], string>> = { good: '✓', bad: '✗', attention: '?', dim: '·' };

export async function openSummary(store: DashboardStore): Promise<void> {
  const rows = await searchJournal({ since: Date.now() - DAYS * 86_400_000, mayMatch: mayBeFeedRow });
  const { refusalsByGate, waivers, verdicts, waits } = summarize(rows);
  const trend = verdicts.slice(-TREND_LENGTH).map(({ tone }) => span(TREND_GLYPHS[tone], tone));
  const items = [
    ...section('Agents waited for you', waitLines(waits)),
    ...section(
      'Verdicts, oldest first',
      trend.length > 0 ? [line(...trend), ...barLines(tally(verdicts.map(({ word }) => word)))] : NONE,
    ),
    ...section('Refusals by gate', refusalsByGate.length > 0 ? barLines(refusalsByGate) : NONE),
    ...section(
      `Waivers: ${waivers.length}`,
      waivers.length > 0 ? rowItems(store, waivers.slice(0, MAX_WAIVERS)) : NONE,
    ),
  ];
  openPage(store, listPage('summary', `Summary of the last ${DAYS} days`, items.slice(1)));
}

function waitLines(waits: Summary['waits']): Line[] {
  if (!waits) return NONE;
  return [
    line(`${formatDuration(waits.totalMs)} in all, on ${plural(waits.count, 'card')}`),
    line(`median ${formatDuration(waits.medianMs)}, longest ${formatDuration(waits.longestMs)}`),
  ];
}

function barLines(counts: readonly (readonly [string, number])[]): Line[] {
  const most = counts[0]?.[1] ?? 1;
  const labelColumns = Math.max(...counts.map(([label]) => label.length));
  return counts.map(([label, count]) => ({
    clip: true,
    spans: [
      span(`${label.padEnd(labelColumns)} ${String(count).padStart(String(most).length)} `),
      span('━'.repeat(Math.ceil((count / most) * BAR_COLUMNS)), 'accent'),
    ],
  }));
}
