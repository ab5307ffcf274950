import type { Line } from '../../text/line.ts';
import type { Actions, Page } from '../panel.ts';

/** A line of a list. The cursor stops on those that have actions. */
export type ListItem = { readonly line: Line; readonly actions?: Actions };

/** `shared` actions work wherever the cursor is. */
export function listPage(id: string, title: string, items: readonly ListItem[], shared: Actions = {}): Page {
  return {
    id,
    title,
    lines: items.map(({ line }) => line),
    isSelectable: (index) => items[index]?.actions !== undefined,
    actions: (index) => ({ ...shared, ...items[index]?.actions }),
  };
}
