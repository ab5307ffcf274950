import { searchJournal } from '../../journal/history.ts';
import { isFeedRow, mayBeFeedRow, type JournalRow } from '../../journal/row.ts';
import { tally } from '../../journal/summary.ts';
import { line, span } from '../../text/line.ts';
import { describeRow } from '../screen/feed-lines.ts';
import type { DashboardStore } from '../store.ts';
import { listPage } from './list.ts';
import { rowItems } from './row.ts';
import { openPage } from './stack.ts';

const MAX_ROWS = 500;
const MAX_CHOICES = 7;

const FIELDS = {
  project: (row: JournalRow): string => row.session.project,
  gate: (row: JournalRow): string => describeRow(row).gate,
  outcome: (row: JournalRow): string => describeRow(row).word,
};

type Field = keyof typeof FIELDS;
type Filter = Partial<Record<Field | 'text', string>>;

/** Opens the feed's whole history. It holds still while open, so that a key acts on the row under the cursor. */
export async function openHistory(store: DashboardStore, filter: Filter = {}): Promise<void> {
  const rows = await findRows(filter);
  const terms = Object.entries(filter).flatMap(([field, value]) => (value ? `${field}: ${value}` : []));
  const items = [
    ...rowItems(store, rows),
    ...(rows.length === 0 ? [{ line: line(span(terms.length > 0 ? 'Nothing matches.' : 'Nothing yet.', 'dim')) }] : []),
    ...(rows.length === MAX_ROWS ? [{ line: line(span('Search or filter to see older rows.', 'dim')) }] : []),
  ];
  const page = listPage('history', ['History', ...terms].join(' · '), items, {
    search: { prompt: 'Search', submit: (text) => openHistory(store, { ...filter, text }) },
    filter: { run: () => chooseField(store, filter) },
  });
  openPage(store, page);
}

function findRows(filter: Filter): Promise<JournalRow[]> {
  const words = filter.text?.toLowerCase().split(/\s+/) ?? [];
  const matches = (row: JournalRow): boolean => {
    if (!isFeedRow(row)) return false;
    const { word, gate, subject } = describeRow(row);
    const text = [row.session.project, word, gate, subject, 'input' in row && row.input].join(' ').toLowerCase();
    const fields = Object.keys(FIELDS) as Field[];
    return (
      words.every((part) => text.includes(part)) &&
      fields.every((field) => !filter[field] || FIELDS[field](row) === filter[field])
    );
  };
  return searchJournal({ mayMatch: mayBeFeedRow, matches, limit: MAX_ROWS });
}

function chooseField(store: DashboardStore, filter: Filter): void {
  const fields = Object.keys(FIELDS) as Field[];
  const options = [
    ...fields.map((field) => ({ label: field, description: filter[field] })),
    { label: 'show everything' },
  ];
  const choose = (index: number): Promise<void> => {
    const field = fields[index];
    return field ? chooseValue(store, filter, field) : openHistory(store);
  };
  store.setState({ chooser: { title: 'Filter by', options, choose } });
}

async function chooseValue(store: DashboardStore, filter: Filter, field: Field): Promise<void> {
  const rows = await findRows({ ...filter, [field]: undefined });
  const values = tally(rows.map(FIELDS[field])).slice(0, MAX_CHOICES);
  const options = [...values.map(([label, count]) => ({ label, description: String(count) })), { label: 'any' }];
  const choose = (index: number): Promise<void> => openHistory(store, { ...filter, [field]: values[index]?.[0] });
  store.setState({ chooser: { title: `Which ${field}?`, options, choose } });
}
