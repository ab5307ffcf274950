// The build gives these to Ink. On its own it sends every row that holds a border through `Intl.Segmenter`, which takes
// half of a frame's time and much memory outside the heap.
import stringWidth, { type Options } from 'string-width';
import { PLAIN } from './visible.ts';

type Segment = { readonly segment: string; readonly index: number };

// oxlint-disable-next-line no-control-regex
const STYLES = /\x1b\[[\d;]*m/g;

let segmenter: Intl.Segmenter | undefined;

/** Stands in for `string-width`. */
export default function quickStringWidth(text: string, options?: Options): number {
  if (options || typeof text !== 'string') return stringWidth(text, options);
  const bare = text.replace(STYLES, '');
  return PLAIN.test(bare) ? bare.length : stringWidth(text);
}

/** Stands in for a grapheme segmenter whose results are only iterated. */
export const quickSegmenter = {
  segment(text: string): Iterable<Segment> {
    const isPlain = PLAIN.test(text.replace(STYLES, '').replaceAll('\n', ''));
    if (isPlain) return text.split('').map((segment, index) => ({ segment, index }));
    return (segmenter ??= new Intl.Segmenter()).segment(text);
  },
};
