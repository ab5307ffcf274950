import { errorMessage } from '../text/format.ts';
import type { Dashboard, Source, StopSource } from './dashboard.ts';
import { isAgeDue } from './screen/session-age.ts';
import { serveHeldCalls } from './sources/held-calls.ts';
import { followJournal } from './sources/journal.ts';
import { showOwnWindowWaits } from './sources/own-window.ts';
import { protectSelf } from './sources/protect-self.ts';
import { followStages } from './sources/stages.ts';
import { followDecisions } from './sources/decisions.ts';
import { followTrust } from './sources/trust.ts';
import { followVerdicts } from './sources/verdicts.ts';
import { followShellChanges } from './sources/shell-changes.ts';
import { followMigrations } from './sources/migrations.ts';
import { followMessages } from './sources/messages.ts';
import { drawAttention } from './sources/attention.ts';
import { limitGarbage } from './limit-garbage.ts';
import { attempt, showToast } from './toast.ts';

const SOURCES: readonly Source[] = [
  protectSelf,
  followJournal,
  showOwnWindowWaits,
  followStages,
  followDecisions,
  followTrust,
  followVerdicts,
  followShellChanges,
  followMigrations,
  followMessages,
  drawAttention,
];

/** Connects a dashboard to everything that it shows. */
export async function startSources(dashboard: Dashboard): Promise<StopSource> {
  const { store, tickListeners } = dashboard;
  // The socket comes first: a second dashboard must fail before it has touched anything.
  const stops = [await serveHeldCalls(dashboard)];

  // Held calls need only the socket. A source that cannot start, as on a full disk, is tried again each second.
  async function start(source: Source): Promise<void> {
    try {
      stops.push(await source(dashboard));
    } catch (error) {
      report(error);
      tickListeners.add(function retry() {
        tickListeners.delete(retry);
        return start(source);
      });
    }
  }

  function report(error: unknown): void {
    showToast(store, errorMessage(error), 'bad');
  }

  // An error in a timer or a watcher must not close the dashboard on its held calls.
  process.on('uncaughtException', report);
  for (const source of SOURCES) await start(source);
  const stopLimiting = limitGarbage();
  const ticker = setInterval(() => {
    const now = Date.now();
    if (isAgeDue(store.getState(), now)) store.setState({ now });
    for (const listener of Array.from(tickListeners)) attempt(store, listener);
  }, 1000);
  return async () => {
    stopLimiting();
    clearInterval(ticker);
    process.off('uncaughtException', report);
    for (const stop of stops) await stop();
  };
}
