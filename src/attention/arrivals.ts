import type { Card } from '../dashboard/panel.ts';
import type { DashboardState } from '../dashboard/store.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { shortHash } from '../text/short-hash.ts';
import { listWaitingCards } from './waiting-cards.ts';

const REMEMBERED = 500;
/** A hook records its agent's own prompt straight after the end of the hold. */
const HAND_OVER_MS = 2000;

export type Arrivals = {
  /** The waiting cards that the person has not been told of, by this dashboard or an earlier one. */
  list(state: DashboardState): Card[];
  markTold(cards: readonly Card[]): void;
};

export function trackArrivals(): Arrivals {
  const path = statePath('announced.json');
  const saved = new Set(unlessBroken(() => readRecord<{ cards: string[] }>(path))?.cards);
  /** By card id, the fingerprints that it was saved under. */
  const told = new Map<string, string[]>();

  return {
    list(state) {
      const waiting = listWaitingCards(state);
      const before = [...saved].join();
      // A card that has stopped waiting is news when it starts again.
      for (const [id, fingerprints] of told) {
        for (const fingerprint of fingerprints) saved.delete(fingerprint);
        if (!waiting.some((card) => card.id === id)) told.delete(id);
      }
      const isKnown = (card: Card): boolean =>
        told.has(card.id) || fingerprintCard(card).some((print) => saved.has(print)) || continuesHold(card, state);
      const known = waiting.filter(isKnown);
      for (const card of known) remember(card);
      if ([...saved].join() !== before) save();
      return waiting.filter((card) => !known.includes(card));
    },
    markTold(cards) {
      for (const card of cards) remember(card);
      save();
    },
  };

  function remember(card: Card): void {
    told.set(card.id, fingerprintCard(card));
    for (const fingerprint of fingerprintCard(card)) saved.add(fingerprint);
  }

  function save(): void {
    unlessBroken(() => writeRecord(path, { cards: [...saved].slice(-REMEMBERED) }));
  }
}

/** Without its file a card may ring once more after a restart, which is better than not ringing. */
function unlessBroken<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** After a restart a card has the same age, or at least the same revision. Each dashboard numbers its holds from one. */
function fingerprintCard({ id, revision, urgency, since }: Card): string[] {
  const marks = revision === undefined || urgency === 'held' ? [since] : [since, revision];
  return marks.map((mark) => shortHash(`${id}\n${mark}`));
}

/** The same prompt, moved from a card to the agent's own window. */
function continuesHold({ id, session, since }: Card, { feed }: DashboardState): boolean {
  return (
    id.startsWith('own-window:') &&
    feed.some(
      (row) =>
        row.type === 'wait-end' &&
        row.session.key === session?.key &&
        (row.result === 'handed back' || row.result === 'unanswered') &&
        row.at <= since &&
        since - row.at < HAND_OVER_MS,
    )
  );
}
