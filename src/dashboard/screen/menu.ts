import { span, type Row, type Span } from '../../text/line.ts';
import { fitRow, layOut } from '../../text/wrap.ts';
import type { Menu, MenuOption } from '../panel.ts';
import type { CardView } from '../store.ts';

const POINTER_COLUMNS = 2;
/** Options kept in view beside the one under the cursor. */
const NEIGHBOURS = 2;

/** The options that are on screen, each as its rows, and which of them has the cursor. */
export type MenuLayout = { readonly options: readonly (readonly Row[])[]; readonly cursor: number };

export function optionSpans({ label, description }: MenuOption): Span[] {
  return description ? [span(label), span(`  ${description}`, 'dim')] : [span(label)];
}

/** Shows every option in full where they fit. Otherwise only the one under the cursor opens, and the list follows it. */
export function layOutMenu(menu: Menu, view: CardView, columns: number, room: number): MenuLayout {
  const width = columns - POINTER_COLUMNS;
  const { cursor, ticked } = view;
  const lines = menu.options.map((option, index) => {
    const tick = ticked.includes(index) ? span('[x] ', 'good') : span('[ ] ', 'dim');
    return { gutter: [span(`${index + 1} `, 'dim'), ...(menu.multiple ? [tick] : [])], spans: optionSpans(option) };
  });
  const whole = lines.map((line) => layOut([line], width).rows(0, room + 1));
  if (whole.flat().length <= room) return { options: whole, cursor };

  const open = cutRows(whole[cursor] ?? [], Math.max(1, room - Math.min(NEIGHBOURS, lines.length - 1)), width);
  const count = Math.min(lines.length, Math.max(1, room - open.length + 1));
  const first = Math.max(0, Math.min(cursor - Math.floor(count / 2), lines.length - count));
  const options = lines
    .slice(first, first + count)
    .map(({ gutter, spans }, index) => (first + index === cursor ? open : [fitRow([...gutter, ...spans], width)]));
  return { options, cursor: cursor - first };
}

function cutRows(rows: readonly Row[], limit: number, width: number): readonly Row[] {
  if (rows.length <= limit) return rows;
  return [...rows.slice(0, limit - 1), fitRow([...(rows[limit - 1] ?? []), span('…', 'dim')], width)];
}
