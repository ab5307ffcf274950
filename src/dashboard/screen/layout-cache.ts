import type { Line } from '../../text/line.ts';
import { layOut, type Layout } from '../../text/wrap.ts';

const layouts = new WeakMap<readonly Line[], { width: number; layout: Layout }>();

/** Wraps a card's or page's lines once per width, so that scrolling costs only what is visible. */
export function layOutOnce(lines: readonly Line[], width: number): Layout {
  const known = layouts.get(lines);
  if (known?.width === width) return known.layout;
  const layout = layOut(lines, width);
  layouts.set(lines, { width, layout });
  return layout;
}
