import type { Dashboard, Source, StopSource } from './dashboard.ts';
import { isAgeDue } from './screen/session-age.ts';
import { serveHeldCalls } from './sources/held-calls.ts';
import { followJournal } from './sources/journal.ts';
import { showOwnWindowWaits } from './sources/own-window.ts';
import { followStages } from './sources/stages.ts';
import { followDecisions } from './sources/decisions.ts';
import { followTrust } from './sources/trust.ts';
import { followVerdicts } from './sources/verdicts.ts';
import { followShellChanges } from './sources/shell-changes.ts';
import { followMigrations } from './sources/migrations.ts';
import { followMessages } from './sources/messages.ts';
import { drawAttention } from './sources/attention.ts';
import { attempt } from './toast.ts';

/** The socket comes first: a second dashboard must fail before it has touched anything. */
const SOURCES: readonly Source[] = [
  serveHeldCalls,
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
  const stops: StopSource[] = [];
  const ticker = setInterval(() => {
    const now = Date.now();
    if (isAgeDue(dashboard.store.getState(), now)) dashboard.store.setState({ now });
    for (const listener of dashboard.tickListeners) attempt(dashboard.store, listener);
  }, 1000);
  const stopAll = async (): Promise<void> => {
    clearInterval(ticker);
    for (const stop of stops) await stop();
  };
  try {
    for (const source of SOURCES) stops.push(await source(dashboard));
  } catch (error) {
    await stopAll();
    throw error;
  }
  return stopAll;
}
