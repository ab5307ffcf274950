import { BLANK_LINE, line, span } from '../../text/line.ts';
import type { Binding } from '../keys/binding.ts';
import type { Page } from '../panel.ts';

const KEY_COLUMNS = 9;

export type KeyGroup = {
  readonly title: string;
  readonly rows: readonly { readonly keys: readonly string[]; readonly description: string }[];
};

/** The key table as a reader wants it. The help page and the manual both print this. */
export function groupKeys(table: readonly Binding[]): KeyGroup[] {
  return [...new Set(table.map(({ group }) => group))].map((title) => ({
    title,
    rows: table
      .filter(({ group }) => group === title)
      .map(({ keys, shownAs, description }) => ({ keys: shownAs?.split(' ') ?? keys, description })),
  }));
}

export function helpPage(table: readonly Binding[]): Page {
  const lines = groupKeys(table).flatMap(({ title, rows }) => [
    line(span(title, 'strong')),
    ...rows.map(({ keys, description }) => {
      const inGutter = keys.join(' ').length < KEY_COLUMNS ? keys : keys.slice(0, 1);
      const others = keys.slice(inGutter.length).join(', ');
      return {
        gutter: [span(inGutter.join(' ').padEnd(KEY_COLUMNS), 'accent')],
        spans: [span(description), span(others && ` (also ${others})`, 'dim')],
      };
    }),
    BLANK_LINE,
  ]);
  const guard =
    'Answering keys work once a card has been on screen for half a second. Until then the footer shows "…".';
  return { id: 'help', title: 'Keys', lines: [...lines, line(span(guard, 'dim'))] };
}
