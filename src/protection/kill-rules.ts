import { basename } from 'node:path';
import type { Invocation } from '../shell/analysis.ts';
import { parseOptions } from '../shell/options.ts';
import type { Breach } from './breach.ts';
import type { RunningDashboard } from './dashboards.ts';
import type { ShellCall } from './shell-rules.ts';

export const STOPS_DASHBOARD = "This may stop the paqad dashboard, where the user answers agents' requests.";

const LOOKS_FOR_DASHBOARD = /\b(?:paqad|tui|tmux)\b|\b(?:pgrep|pidof|grep)\b[^;&|]*\bnode\b/;
const PKILL_VALUED = '-u -U -g -G -P -s -t -F --signal --uid --euid --parent --terminal --session --pidfile';

export function findKills({ shell, command }: ShellCall, dashboard: RunningDashboard): Breach[] {
  return shell.invocations
    .filter((run) => !run.remote && mayKill(run, command, dashboard))
    .map(({ range }) => ({ reason: STOPS_DASHBOARD, range }));
}

function mayKill({ program, args, dynamic }: Invocation, line: string, dashboard: RunningDashboard): boolean {
  if (!['kill', 'pkill', 'killall'].includes(program) || ['-0', '-l'].includes(args[0] ?? '')) return false;
  // Agents often stop their own servers by a computed id, so such a line is judged by what it looks for.
  if (dynamic && LOOKS_FOR_DASHBOARD.test(line)) return true;
  const targets = args.filter((word, index) => index > 0 || !/^-(?:\d+|[A-Z]{3,}\d?)$/.test(word) || args.length === 1);
  if (program === 'kill') {
    const ids = [dashboard.pid, dashboard.parentPid].flatMap((pid) => [`${pid}`, `-${pid}`]);
    return targets.some((word) => word === '-1' || ids.includes(word));
  }
  const { operands, has } = parseOptions(targets, { valued: PKILL_VALUED });
  // Since Node 24 the process is named after its main thread.
  const names = [
    basename(dashboard.command.split(' ')[0] ?? ''),
    'MainThread',
    'paqad',
    ...(dashboard.tmux ? ['tmux'] : []),
  ];
  if (operands.length === 0 || has('-v --inverse')) return true;
  if (program === 'killall' && !has('-r --regexp -m')) return operands.some((name) => names.includes(name));
  const texts = has('-f --full') ? [dashboard.command, ...names] : names;
  return operands.some((pattern) => texts.some((text) => mayMatch(pattern, text)));
}

function mayMatch(pattern: string, text: string): boolean {
  // A repeated group could take very long to test, and POSIX classes are not JavaScript's.
  if (/\)[*+{]|\[:/.test(pattern)) return true;
  try {
    return new RegExp(pattern, 'i').test(text);
  } catch {
    return true;
  }
}
