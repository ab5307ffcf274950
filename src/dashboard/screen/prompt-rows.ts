import { line, span, type Row } from '../../text/line.ts';
import { layOut } from '../../text/wrap.ts';
import type { DashboardState, TextInput } from '../store.ts';

const MAX_TOAST_ROWS = 3;
const MAX_INPUT_ROWS = 3;

/** The rows between the dashboard and its footer: a passing message, then the text being typed. */
export function promptRows({ toast, input, size }: DashboardState): Row[] {
  const width = size.columns - 2;
  const toastRows = toast ? layOut([line(span(toast.text, toast.tone))], width).rows(0, MAX_TOAST_ROWS) : [];
  return [...toastRows, ...(input ? inputRows(input, width) : [])];
}

function inputRows({ prompt, text, cursor }: TextInput, width: number): Row[] {
  const head = [span(`${prompt}: `, 'accent'), span(text.slice(0, cursor))];
  // A drawn bar, since an inverted space would vanish without colour or at the end of a row.
  const caret = span('▏', 'accent');
  const layout = layOut([line(...head, caret, text.slice(cursor))], width);
  const caretRow = layOut([line(...head, caret)], width).height - 1;
  return layout.rows(Math.max(0, caretRow - MAX_INPUT_ROWS + 1), MAX_INPUT_ROWS);
}
