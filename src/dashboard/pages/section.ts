import { BLANK_LINE, line, span, type Line } from '../../text/line.ts';
import type { ListItem } from './list.ts';

/** A titled part of a page; nothing when it has no content. */
export function section(title: string, content: readonly (Line | ListItem)[]): ListItem[] {
  if (content.length === 0) return [];
  return [BLANK_LINE, line(span(title, 'strong')), ...content].map((entry) =>
    'line' in entry ? entry : { line: entry },
  );
}
