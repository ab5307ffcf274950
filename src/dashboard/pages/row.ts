import { ADAPTERS } from '../../hosts/adapters.ts';
import type { JournalRow } from '../../journal/row.ts';
import { commandLines } from '../../text/command-lines.ts';
import { formatDuration } from '../../text/format.ts';
import { line, span, textLines } from '../../text/line.ts';
import { grantWaiver } from '../../waivers/grant.ts';
import type { Actions, Page } from '../panel.ts';
import { describeRow, feedLines } from '../screen/feed-lines.ts';
import type { DashboardStore } from '../store.ts';
import { showToast } from '../toast.ts';
import type { ListItem } from './list.ts';
import { section } from './section.ts';
import { closePage, openPage } from './stack.ts';

/** Feed rows as a list, in which Enter opens a row. */
export function rowItems(store: DashboardStore, rows: readonly JournalRow[]): ListItem[] {
  return feedLines(rows).map((text, index) => {
    const row = rows[index] as JournalRow;
    const open = (): void => openPage(store, rowPage(store, row));
    // A waiver is granted on the row's own page, where all of it can be read.
    return { line: text, actions: { open: { run: open }, ...(isWaivable(row) && { waive: { run: open } }) } };
  });
}

export function isWaivable(row: JournalRow): boolean {
  return row.type === 'outcome' && row.waiver !== undefined;
}

export function rowPage(store: DashboardStore, row: JournalRow): Page {
  const { word, tone } = describeRow(row);
  const origin = `  ${row.session.project} · ${ADAPTERS[row.session.host].label} · ${new Date(row.at).toLocaleString()}`;
  const lines = [line(span(word, tone), span(origin, 'dim')), ...detailItems(row).map((item) => item.line)];
  const actions = waiveAction(store, row);
  return { id: `row:${row.at}:${describeRow(row).gate}`, title: 'Outcome', lines, actions: () => actions };
}

function detailItems(row: JournalRow): ListItem[] {
  switch (row.type) {
    case 'outcome':
      return [
        ...section('Gate', textLines(row.gate)),
        ...section('Input', row.input === undefined ? textLines(row.summary) : commandLines(row.input)),
        ...section('Reason', textLines(row.reason)),
      ];
    case 'wait-end':
      return [
        ...section('Card', textLines(`${row.kind}, after ${formatDuration(row.waitedMs)}`)),
        ...section('Input', textLines(row.summary)),
        ...section('Reason', row.reason ? textLines(row.reason) : []),
      ];
    case 'note':
      return [
        ...section('About', textLines(row.summary)),
        ...section('Details', row.detail ? textLines(row.detail) : []),
      ];
    default:
      return section('Details', textLines(describeRow(row).subject));
  }
}

function waiveAction(store: DashboardStore, row: JournalRow): Actions {
  if (row.type !== 'outcome' || !row.waiver) return {};
  const { waiver, session, summary } = row;
  const submit = (why: string): void => {
    grantWaiver(waiver, session, summary, why);
    closePage(store);
    showToast(store, `Waived ${waiver.once ? 'for one try' : 'for this change'}. The agent will be told.`, 'good');
  };
  return { waive: { prompt: 'Why waive', submit } };
}
