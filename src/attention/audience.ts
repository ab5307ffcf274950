import { listClients, type Client } from '../tmux/clients.ts';
import { readOwnPlace } from '../tmux/own-place.ts';

/** Where nothing reports the focus, a key this recent suggests that the person is still there. */
const RECENT_KEY_MS = 10_000;

export type Audience = {
  /** Nothing while a recent key is the only sign of it. */
  readonly isLooking: boolean | undefined;
  /** The terminals attached to tmux. */
  readonly clients: readonly Client[];
};

/** Whether the dashboard has the person's focus. In doubt it has not: a missed card costs more than a bell. */
export async function findAudience(reportedFocus: boolean | undefined, lastKeyAt: number): Promise<Audience> {
  const { socket, pane } = readOwnPlace() ?? {};
  const clients = socket && pane ? await listClients(socket, pane).catch(() => undefined) : undefined;
  if (!clients) return { isLooking: reportedFocus ?? guessFrom(lastKeyAt), clients: [] };
  const signs = new Set(
    clients.filter(({ shows }) => shows === 'pane').map((client) => client.hasFocus ?? guessFrom(client.lastKeyAt)),
  );
  return { isLooking: signs.has(true) || (signs.has(undefined) ? undefined : false), clients };
}

function guessFrom(lastKeyAt: number): false | undefined {
  return Date.now() - lastKeyAt < RECENT_KEY_MS ? undefined : false;
}
