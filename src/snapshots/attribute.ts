import { isProcessAlive } from '../sessions/process-alive.ts';
import { listTouches, type Touch } from './blame.ts';
import { readSpans } from './read-spans.ts';
import { listSpans, overlaps, type Span } from './spans.ts';
import { toTreePath, type Store } from './store.ts';
import { listSessions, readTrack, type Sighting } from './track.ts';

/** A command that has been open for longer was cut off without a word. */
const MAX_OPEN_MS = 60 * 60 * 1000;

export type Attribution = { readonly touches: Map<string, Touch[]>; readonly failure?: string };

/** What a session did in its spans, given what the other sessions in the checkout did meanwhile. */
export async function attributeSpans(
  store: Store,
  sessionKey: string,
  spans: readonly Span[],
  now: Sighting,
): Promise<Attribution> {
  const own = await readSpans(store, spans, now);
  const changing = own.filter(({ changes }) => changes.length > 0).map(({ span }) => span);
  const rivals = listSessions(store, (changing[0]?.from.at ?? Infinity) - MAX_OPEN_MS)
    .filter((key) => key !== sessionKey)
    .flatMap((key) => listSpans(readTrack(store, key), true))
    .filter((rival) => rival.call && !isAbandoned(rival) && changing.some((span) => overlaps(span, rival)))
    .sort((first, second) => first.from.at - second.from.at);
  const others = await readSpans(store, rivals, now);
  return {
    touches: listTouches(own, others, (path) => toTreePath(store, path)),
    failure: own.find(({ failure }) => failure)?.failure,
  };
}

function isAbandoned({ to, from, call }: Span): boolean {
  if (to) return false;
  return Date.now() - from.at > MAX_OPEN_MS || (call?.hostPid !== undefined && !isProcessAlive(call.hostPid));
}
