import stringWidth from 'string-width';
import { PLAIN } from './visible.ts';

// What must stay on one row. `Intl.Segmenter` knows more, but takes seconds on a long line.
const CLUSTER = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200D.){0,12}/suy;
const FIRST_COMBINING_CODE = 0x300;
const CACHE_LIMIT = 30_000;

const clusterWidths = new Map<string, number>();

/** The columns that safe text takes. */
export function measureText(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}

/** Where the longest piece of safe text that begins at `start` and fits in `room` columns ends. */
export function findFit(text: string, start: number, room: number): number {
  if (PLAIN.test(text.slice(start, start + room + 1))) return Math.min(text.length, start + room);
  let end = start;
  for (let used = 0; end < text.length;) {
    const single = text.charCodeAt(end) < 0x7f && !(text.charCodeAt(end + 1) >= FIRST_COMBINING_CODE);
    const cluster = single ? undefined : readCluster(text, end);
    used += cluster === undefined ? 1 : measureCluster(cluster);
    if (used > room) break;
    end += cluster?.length ?? 1;
  }
  return end;
}

function readCluster(text: string, start: number): string {
  CLUSTER.lastIndex = start;
  return CLUSTER.exec(text)?.[0] ?? text.charAt(start);
}

function measureCluster(cluster: string): number {
  let width = clusterWidths.get(cluster);
  if (width === undefined) {
    if (clusterWidths.size >= CACHE_LIMIT) clusterWidths.clear();
    width = stringWidth(cluster);
    clusterWidths.set(cluster, width);
  }
  return width;
}
