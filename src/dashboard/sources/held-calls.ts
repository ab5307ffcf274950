import { isProcessAlive } from '../../sessions/process-alive.ts';
import type { Answer } from '../../socket/protocol.ts';
import { serveRequests, type OpenRequest } from '../../socket/server.ts';
import { requestCard } from '../cards/request.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { putCard, removeCard, retireCard } from '../queue.ts';
import { attempt } from '../toast.ts';
import { catchUp } from './journal.ts';

type Held = OpenRequest & { readonly since: number };

/** Turns each request on the socket into a card, and retires it when nobody needs the answer any more. */
export async function serveHeldCalls(dashboard: Dashboard): Promise<StopSource> {
  const { store, journal } = dashboard;
  // Ids are the dashboard's own, so that no client can replace another's card.
  const held = new Map<string, Held>();
  let count = 0;

  function retire(id: string, cause: string, answer: Answer = { choice: 'retired' }): void {
    const open = held.get(id);
    if (!open) return;
    held.delete(id);
    open.answer(answer);
    retireCard(store, id, cause);
  }

  function retireSettled(sessionKey: string | undefined): void {
    const endedWaits = journal.sessions.get(sessionKey ?? '')?.endedWaits ?? [];
    for (const [id, { request }] of held) {
      const ended = request.session?.key === sessionKey && endedWaits.find((wait) => wait.id === request.id);
      if (ended) retire(id, ended.cause);
    }
  }

  function answer(id: string, given: Answer): void {
    // The call may have been settled a moment ago, in a row that the watcher has not reported yet.
    attempt(store, () => catchUp(dashboard));
    const open = held.get(id);
    if (!open) return;
    held.delete(id);
    open.answer(given);
    removeCard(store, id);
  }

  function receive(open: OpenRequest): void {
    const id = `held:${++count}`;
    const since = Date.now();
    const card = requestCard(open.request, {
      base: { id, since, urgency: 'held', session: open.request.session },
      answer: (given) => answer(id, given),
      show: (next) => held.has(id) && putCard(store, next),
    });
    held.set(id, { ...open, since });
    open.onWithdrawn(() => {
      attempt(store, () => catchUp(dashboard));
      const pid = open.request.session?.pid;
      retire(id, pid !== undefined && !isProcessAlive(pid) ? 'its agent has gone' : 'no longer waiting');
    });
    if (card) putCard(store, card);
    attempt(store, () => catchUp(dashboard));
    retireSettled(open.request.session?.key);
  }

  dashboard.releaseHolds = (matches) => held.forEach(({ request }, id) => matches(request) && retire(id, 'settled'));
  const server = await serveRequests(receive);
  dashboard.rowListeners.add((row) => retireSettled(row.session.key));
  dashboard.tickListeners.add(() => {
    for (const [id, { request, since }] of held) {
      const unattendedMs = Date.now() - Math.max(since, dashboard.lastKeyAt);
      if (unattendedMs >= (request.handBackAfterMs ?? Infinity)) retire(id, 'handed back', { choice: 'hand-back' });
    }
    return server.restore();
  });
  return () => server.close();
}
