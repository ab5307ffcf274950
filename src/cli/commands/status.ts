import { Option, type Command } from 'commander';
import type { Status } from '../../sessions/status.ts';
import { formatDuration, plural } from '../../text/format.ts';
import { formatTable, print, printJson } from '../output.ts';

export function registerStatus(program: Command): void {
  program
    .command('status')
    .description('list the sessions, and what waits for you')
    .option('--json', 'print JSON')
    .addOption(new Option('--tmux', "print only the waiting count, for tmux's status line").conflicts('json'))
    .action(async ({ json, tmux }: { json?: boolean; tmux?: boolean }) => {
      // The loader answers a plain `status --tmux` without this file.
      if (tmux) return void (await import('../../tmux/status-line.ts')).printStatusLine();
      const { readStatus } = await import('../../sessions/status.ts');
      if (json) printJson(readStatus());
      else print(formatStatus(readStatus()));
    });
}

function formatStatus({ sessions, waiting, unreadRows }: Status): string {
  const age = (since: string): string => formatDuration(Date.now() - Date.parse(since));
  const live = sessions.filter(({ state }) => state !== 'ended');
  const sessionRows = sessions.map((session) => [
    session.project,
    session.branch ?? '',
    session.host,
    session.enforcement,
    `${session.state} ${age(session.since)}`,
    session.state === 'working' ? (session.detail ?? '') : '',
  ]);
  const waitingRows = waiting.map((wait) => [wait.project, wait.kind, age(wait.since), wait.where, wait.summary]);
  return [
    `${waiting.length} waiting, ${plural(live.length, 'session')}`,
    formatTable(sessionRows),
    waiting.length > 0 ? `Waiting for you:\n${formatTable(waitingRows)}` : '',
    unreadRows > 0 ? `A newer paqad wrote ${plural(unreadRows, 'journal row')} that this one cannot read.` : '',
  ]
    .filter(Boolean)
    .join('\n\n');
}
