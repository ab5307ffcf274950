import { ownWindowCard } from '../cards/own-window.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { removeCard, syncCards } from '../queue.ts';

const PREFIX = 'own-window:';

/** Raises a card for each agent that waits at a prompt which no hook can answer. */
export function showOwnWindowWaits({ store }: Dashboard): StopSource {
  let dismissed = new Set<string>();

  function sync(): void {
    const waits = store
      .getState()
      .sessions.flatMap(({ ref, waits }) => waits.map((wait) => ({ id: PREFIX + wait.id, ref, wait })))
      .filter(({ wait }) => wait.hookPid === undefined);
    dismissed = new Set(waits.map(({ id }) => id).filter((id) => dismissed.has(id)));
    const cards = waits
      .filter(({ id }) => !dismissed.has(id))
      .map(({ id, ref, wait }) =>
        ownWindowCard(id, ref, wait, () => {
          dismissed.add(id);
          removeCard(store, id);
        }),
      );
    syncCards(store, PREFIX, cards, 'answered elsewhere');
  }

  sync();
  return store.subscribe((state, previous) => state.sessions !== previous.sessions && sync());
}
