import { span, type Row, type Span } from '../../text/line.ts';
import { fitRow, rowWidth } from '../../text/wrap.ts';
import { focusedActions, isArmed } from '../focus.ts';
import type { Binding } from '../keys/binding.ts';
import { KEY_TABLE } from '../keys/table.ts';
import type { DashboardState } from '../store.ts';

/** The keys that work now, most useful first, as far as they fit. Help always does. */
export function footerRow(state: DashboardState): Row {
  const { columns } = state.size;
  const gap = columns < 60 ? '  ' : '   ';
  const hint = (key: string, label: string, ready = true): Span[] => [
    span(key, ready ? 'accent' : 'dim'),
    span(` ${label}${gap}`, ready ? undefined : 'dim'),
  ];
  if (state.input) return [span(' '), ...hint('enter', 'send'), ...hint('esc', 'cancel')];
  if (state.chooser) return [span(' '), ...hint('enter', 'choose'), ...hint('esc', 'cancel')];

  const actions = focusedActions(state);
  const armed = isArmed(state);
  const usable = KEY_TABLE.filter((binding) => binding.unavailable?.(state) === undefined);
  const takesItsKey = (binding: Binding): boolean =>
    usable.find(({ keys }) => keys.includes(binding.keys[0] ?? '')) === binding;
  const available = usable.filter((binding) => binding.label && takesItsKey(binding));
  const row = [span(!armed && available.some(({ deciding }) => deciding) ? '…' : ' ', 'dim')];
  const help = [span('?', 'accent'), span(' help')];
  for (const { keys, shownAs, label, action, deciding } of available) {
    const next = hint(shownAs ?? keys[0] ?? '', (action && actions[action]?.label) ?? label ?? '', armed || !deciding);
    if (rowWidth([...row, ...next, ...help]) > columns) break;
    row.push(...next);
  }
  return fitRow([...row, ...help], columns);
}
