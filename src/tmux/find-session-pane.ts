import type { SessionRef } from '../sessions/session-ref.ts';
import { errorMessage } from '../text/format.ts';
import { findCodexWindow, isCodexServer } from './codex-window.ts';
import { readOwnPlace } from './own-place.ts';
import { listAncestry, readProcessTable } from './process-table.ts';
import { runTmux } from './run-tmux.ts';

export type SessionPane = {
  readonly socket: string;
  /** Such as `%3`. */
  readonly id: string;
  /** Keys sent to the pane reach the agent: it is not suspended, inside an editor, or started by another agent. */
  readonly inFront: boolean;
  /** Found as the only Codex window in the session's folder. It may have gone on to another conversation. */
  readonly byFolder: boolean;
};

export type PaneSearch =
  | { readonly pane: SessionPane; readonly unknown?: undefined }
  /** Why, in a sentence for the person. */
  | { readonly pane?: undefined; readonly unknown: string };

type Runner = Pick<SessionRef, 'tmux' | 'pid' | 'root' | 'sharedProcess'>;

/** The pane under which a session's process runs right now. A recorded pane id alone proves nothing. Never throws. */
export async function findSessionPane(session: Runner): Promise<PaneSearch> {
  try {
    return { pane: await searchPanes(session) };
  } catch (error) {
    return { unknown: `Its pane is unknown. ${errorMessage(error)}` };
  }
}

async function searchPanes({ tmux, pid, root, sharedProcess }: Runner): Promise<SessionPane> {
  // A host may hide tmux's variables from its hooks.
  const socket = tmux?.socket ?? readOwnPlace()?.socket;
  if (socket === undefined) throw new Error('Neither the agent nor the dashboard reports a tmux server.');
  if (pid === undefined) throw new Error('The agent did not report its process.');
  const [listing, table] = await Promise.all([
    runTmux(socket, ['list-panes', '-a', '-F', '#{pane_id} #{pane_pid} #{pane_tty}']),
    readProcessTable(),
  ]);
  const reported = table.get(pid);
  if (!reported) throw new Error('The agent has ended.');
  const byFolder = sharedProcess === true && isCodexServer(reported);
  const agent = byFolder ? await findCodexWindow(table, root) : reported;
  const ancestry = listAncestry(table, agent.pid);
  const panes = listing.split('\n').map((row) => row.split(' '));
  const [id, , terminal] = panes.find(([, panePid]) => ancestry.includes(Number(panePid))) ?? [];
  if (id === undefined) throw new Error(`The agent runs in no pane of ${tmux ? 'its' : 'this'} tmux server.`);
  return { socket, id, inFront: agent.inFront && agent.terminal === terminal, byFolder };
}
