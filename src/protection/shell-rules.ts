import type { CallContext } from '../hook/context.ts';
import type { ShellAnalysis } from '../shell/analysis.ts';
import { isListed } from '../shell/options.ts';
import type { Breach } from './breach.ts';
import { listDashboards } from './dashboards.ts';
import { findNamedPlaces } from './named-places.ts';
import { findPersonsCommands } from './persons-commands.ts';
import { isProtecting, type FindReached } from './reach.ts';
import { findProtectedWrites } from './shell-writes.ts';

/** What each rule about a shell command is given. */
export type ShellCall = {
  readonly context: CallContext;
  readonly command: string;
  readonly shell: ShellAnalysis;
  readonly findReached: FindReached;
  /** The project is an inbox only, and the dashboard is open. */
  readonly guardsState: boolean;
};

const WATCHED_GIT = 'checkout restore reset switch clean stash rm mv revert cherry-pick config';

/** The rules that start another program are loaded only for a command that they could apply to. */
export async function findShellBreaches(call: ShellCall): Promise<Breach[]> {
  const { context, shell, command, guardsState } = call;
  const breaches = [...findProtectedWrites(call), ...findNamedPlaces(call), ...findPersonsCommands(call)];
  const gitRuns = shell.invocations.filter(
    ({ program, args }) => program === 'git' && isListed(args[0] ?? '', WATCHED_GIT),
  );
  if (gitRuns.length > 0) breaches.push(...(await (await import('./git-rules.ts')).findGitBreaches(call, gitRuns)));
  if (shell.effects.some((effect) => effect.kind === 'delete' || (effect.kind === 'unknown' && effect.target)))
    breaches.push(...(await (await import('./rule-removals.ts')).findRuleRemovals(context)));

  const mayReachDashboard =
    /tmux|kill/.test(command) || shell.invocations.some(({ program }) => /tmux|kill/.test(program));
  const dashboards = mayReachDashboard && (guardsState || isProtecting(context.project)) ? listDashboards() : [];
  if (dashboards.length === 0) return breaches;
  const { findTmuxBreaches } = await import('./tmux-rules.ts');
  const { findKills } = await import('./kill-rules.ts');
  for (const dashboard of dashboards) {
    breaches.push(...findTmuxBreaches(call, dashboard), ...(guardsState ? [] : findKills(call, dashboard)));
  }
  return breaches;
}
