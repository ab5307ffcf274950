import { runTmux } from './run-tmux.ts';

/** A terminal that is attached to tmux, seen from one pane. */
export type Client = {
  readonly terminal: string;
  /** How near it is to the pane: the pane is its active one, in its window, in its session, or none of these. */
  readonly shows: 'pane' | 'window' | 'session' | 'other';
  /** Nothing unless `focus-events` is on: tmux then believes that every terminal has the focus. */
  readonly hasFocus: boolean | undefined;
  readonly lastKeyAt: number;
};

const NEARNESS: readonly Client['shows'][] = ['pane', 'window', 'session', 'other'];

/** Nearest first, then the one most recently used. Programs that drive tmux are left out. */
export async function listClients(socket: string, pane: string | undefined): Promise<Client[]> {
  const format = [
    '#{client_tty}',
    '#{client_flags}',
    '#{focus-events}',
    '#{client_activity}',
    '#{pane_id}',
    '#{P:#{pane_id}/}',
    '#{W:#{P:#{pane_id}/}}',
  ];
  const listing = await runTmux(socket, ['list-clients', '-F', format.join(' ')]);
  return listing
    .split('\n')
    .filter((row) => row.startsWith('/') && !row.includes('control-mode'))
    .map((row): Client => {
      const [terminal = '', flags = '', hearsFocus, activity, ...paneLists] = row.split(' ');
      const nearness = paneLists.findIndex((list) => pane !== undefined && list.split('/').includes(pane));
      return {
        terminal,
        shows: NEARNESS[nearness] ?? 'other',
        hasFocus: hearsFocus === '1' ? flags.split(',').includes('focused') : undefined,
        lastKeyAt: Number(activity) * 1000,
      };
    })
    .sort((a, b) => NEARNESS.indexOf(a.shows) - NEARNESS.indexOf(b.shows) || b.lastKeyAt - a.lastKeyAt);
}
