import stringWidth, { type Options } from 'string-width';
import { PLAIN } from './visible.ts';

// oxlint-disable-next-line no-control-regex
const STYLES = /\x1b\[[\d;]*m/g;

/**
 * The build gives this to Ink in place of `string-width`, which takes its slow path, through `Intl.Segmenter` and every
 * emoji, for each row that holds a border.
 */
export default function quickStringWidth(text: string, options?: Options): number {
  if (options || typeof text !== 'string') return stringWidth(text, options);
  const bare = text.replace(STYLES, '');
  return PLAIN.test(bare) ? bare.length : stringWidth(text);
}
