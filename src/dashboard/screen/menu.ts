import { BLANK_LINE, span, type Line, type Span } from '../../text/line.ts';
import { rowWidth } from '../../text/wrap.ts';
import type { Card, MenuOption } from '../panel.ts';

/** The pointer, the digit and a tick box. */
const OPTION_PREFIX_WIDTH = 8;

const bodies = new WeakMap<Card, { width: number; lines: readonly Line[] }>();

export function optionSpans({ label, description }: MenuOption): Span[] {
  return description ? [span(label), span(`  ${description}`, 'dim')] : [span(label)];
}

/** A menu gives each option one row. When that would cut any of them, the card's text lists them all in full. */
export function spellsOutOptions({ menu }: Card, width: number): boolean {
  return menu?.options.some((option) => rowWidth(optionSpans(option)) > width - OPTION_PREFIX_WIDTH) ?? false;
}

export function cardBody(card: Card, width: number): readonly Line[] {
  if (!card.menu || !spellsOutOptions(card, width)) return card.lines;
  const known = bodies.get(card);
  if (known?.width === width) return known.lines;
  const details = card.menu.options.map(({ label, description }, index) => ({
    gutter: [span(`${index + 1} `, 'dim')],
    spans: [span(label, 'strong'), span(description ? `: ${description}` : '')],
  }));
  const lines = [...card.lines, BLANK_LINE, ...details];
  bodies.set(card, { width, lines });
  return lines;
}
