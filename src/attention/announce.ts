import { constants } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { Settings } from '../config/table.ts';
import type { Dashboard } from '../dashboard/dashboard.ts';
import type { Card } from '../dashboard/panel.ts';
import { openProject } from '../project/project.ts';
import type { Client } from '../tmux/clients.ts';
import { readOwnPlace } from '../tmux/own-place.ts';
import { composeNotice, notifyDesktop } from './notice.ts';
import { summarizeCard } from './waiting-cards.ts';

const BELL = '\u0007';

/** One bell and one notification for all these cards, unless the dashboard's settings or a card's project's say no. */
export async function announce(
  dashboard: Dashboard,
  cards: readonly Card[],
  clients: readonly Client[],
  settings: Settings,
): Promise<void> {
  const listWanted = (key: 'notify_bell' | 'notify_desktop'): Card[] =>
    cards.filter(({ session, project }) => {
      const root = (session ?? project)?.root;
      return settings[key] && (root === undefined || openProject(root).settings[key]);
    });
  if (listWanted('notify_bell').length > 0) {
    process.stdout.write(BELL);
    // tmux rings only the terminals of the pane's own session.
    await writeToClients(clients, ['other'], BELL);
  }
  const wanted = listWanted('notify_desktop');
  if (wanted.length === 0) return;
  const notice = composeNotice(wanted.map((card) => summarizeCard(dashboard, card)));
  if (await notifyDesktop(notice)) return;
  const sequence = `\u001B]9;${notice.title}: ${notice.body}\u001B\\`;
  process.stdout.write(readOwnPlace() ? wrapForTmux(sequence) : sequence);
  // tmux passes on only what a pane on screen writes.
  await writeToClients(clients, ['session', 'other'], sequence);
}

function wrapForTmux(sequence: string): string {
  return `\u001BPtmux;${sequence.replaceAll('\u001B', '\u001B\u001B')}\u001B\\`;
}

/** A terminal that has just closed, or takes no more output, is passed over. */
async function writeToClients(clients: readonly Client[], kinds: Client['shows'][], text: string): Promise<void> {
  const flag = constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK;
  const chosen = clients.filter(({ shows }) => kinds.includes(shows));
  await Promise.allSettled(chosen.map(({ terminal }) => writeFile(terminal, text, { flag })));
}
