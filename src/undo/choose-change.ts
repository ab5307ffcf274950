import type { Checkout } from '../project/checkout.ts';
import { listSavedChanges, type ChangeRef } from '../snapshots/saved-change.ts';
import { listSpans } from '../snapshots/spans.ts';
import { locateStore } from '../snapshots/store.ts';
import { listSessions, readTrack } from '../snapshots/track.ts';
import { readTurnChange } from '../snapshots/turn-change.ts';

/** The latest change in a checkout, or the latest whole turn. Throws, saying why, when there is none. */
export async function chooseChange(checkout: Checkout, wantsTurn: boolean): Promise<ChangeRef> {
  const saved = listSavedChanges(checkout).find(({ kind }) => !wantsTurn || kind === 'turn');
  const store = locateStore(checkout);
  // A turn that was interrupted, or is still going, has not been saved by a verdict.
  const [unsaved] = listSessions(store, saved?.at ?? 0)
    .flatMap((key) =>
      listSpans(readTrack(store, key)).map(({ call, from }) => ({ key, at: from.at, kind: call?.kind })),
    )
    .filter(({ at, kind }) => at > (saved?.at ?? 0) && (wantsTurn || kind === 'edit'))
    .sort((first, second) => second.at - first.at);
  const chosen = (unsaved && (await readTurnChange(checkout, unsaved.key)).ref) ?? saved;
  if (chosen) return { root: chosen.root, id: chosen.id };
  const cause = checkout.onboarded
    ? 'no agent has changed a file there since snapshots were last pruned'
    : 'it is not onboarded, so snapshots are taken only in step mode with the dashboard open';
  throw new Error(`Undo is off: there is no snapshot of a change in ${checkout.root}, as ${cause}.`);
}
