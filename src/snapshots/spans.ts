import type { CallEnd, CallStart, Sighting, TrackRow } from './track.ts';

/** A stretch of time in which a session may have written: a call, or a pause while a process of its own ran on. */
export type Span = {
  readonly from: Sighting;
  /** Nothing while it lasts. */
  readonly to?: Sighting;
  readonly call?: CallStart;
  readonly finished: boolean;
};

/** The spans of rows in order of time. Those before the last verdict are left out, unless `isWhole`. */
export function listSpans(rows: readonly TrackRow[], isWhole = false): Span[] {
  const judged = isWhole ? undefined : rows.findLast((row) => row.type === 'judged');
  const ends = new Map(rows.flatMap((row) => (row.type === 'end' ? [[row.id, row] as [string, CallEnd]] : [])));
  const spans: Span[] = [];
  for (const call of rows.filter((row) => row.type === 'start')) {
    const to = ends.get(call.id);
    const isEarlier = judged !== undefined && call.at < judged.at;
    if (isEarlier && (!to || to.at <= judged.at)) continue;
    spans.push({ from: isEarlier && call.snapshot ? judged : call, to, call, finished: to?.finished ?? false });
  }
  const sightings = rows.filter(({ at, snapshot }) => snapshot && at >= (judged?.at ?? 0));
  sightings.forEach((from, at) => {
    if (from.running?.length && from.type !== 'start') spans.push({ from, to: sightings[at + 1], finished: false });
  });
  return spans.sort((first, second) => first.from.at - second.from.at);
}

export function overlaps(first: Span, second: Span): boolean {
  return first.from.at <= (second.to?.at ?? Infinity) && second.from.at <= (first.to?.at ?? Infinity);
}

/** Whether the call is known to write this path, given from the top of the repository. */
export function namesPath({ call }: Span, path: string): boolean {
  return call?.named.some((named) => named === '' || path === named || path.startsWith(`${named}/`)) ?? false;
}
