import { listClients } from './clients.ts';
import { readOwnPlace } from './own-place.ts';
import { runTmux } from './run-tmux.ts';

/** Takes the terminal that shows this process to a pane, in any window and session. `note` is fixed text for arrival. */
export async function goToPane(socket: string, pane: string, note?: string): Promise<void> {
  const [client] = await listClients(socket, readOwnPlace()?.pane);
  if (client) {
    await runTmux(socket, ['switch-client', '-c', client.terminal, '-t', pane]);
    if (note) await runTmux(socket, ['display-message', '-d', '4000', '-c', client.terminal, note]).catch(() => {});
    return;
  }
  await runTmux(socket, ['select-window', '-t', pane]);
  await runTmux(socket, ['select-pane', '-t', pane]);
}
