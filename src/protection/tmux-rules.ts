import { spawnSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { realPath } from '../project/checkout.ts';
import type { Invocation } from '../shell/analysis.ts';
import { parseOptions, type ParsedOptions } from '../shell/options.ts';
import type { Breach } from './breach.ts';
import type { RunningDashboard } from './dashboards.ts';
import { STOPS_DASHBOARD } from './kill-rules.ts';
import { listOpaqueTexts } from './opaque-text.ts';
import type { ShellCall } from './shell-rules.ts';

type Pane = NonNullable<RunningDashboard['tmux']>;
type Scope = 'pane' | 'window' | 'session' | 'server';
type Rule = { readonly names: string; readonly scope: Scope; readonly types?: boolean; readonly valued?: string };

const TYPES_ON_DASHBOARD = "This may send keys to the paqad dashboard's pane, where only the user answers.";

/** Each has the command's name and its aliases. tmux also takes any start of a name. */
const RULES: readonly Rule[] = [
  { names: 'send-keys send', scope: 'pane', types: true, valued: '-c -N' },
  { names: 'send-prefix', scope: 'pane', types: true },
  { names: 'paste-buffer pasteb', scope: 'pane', types: true, valued: '-b -s' },
  { names: 'pipe-pane pipep', scope: 'pane', types: true },
  { names: 'source-file source', scope: 'server', types: true },
  { names: 'kill-pane killp', scope: 'pane' },
  { names: 'respawn-pane respawnp', scope: 'pane', valued: '-c -e' },
  { names: 'kill-window killw', scope: 'window' },
  { names: 'respawn-window respawnw', scope: 'window', valued: '-c -e' },
  { names: 'kill-session', scope: 'session' },
  { names: 'kill-server', scope: 'server' },
];
const TYPING_WORD = /\b(?:send(?:-[kp]\w*)?|paste(?:b|-\w+)?|pipe(?:p|-\w+)|synchronize-panes)\b/;
/** After these, a target may no longer mean the pane that it means now. */
const MOVES_PANES = /^(?:select|swap|move|join|break|rename|switch|link|rotate|last|next|prev|kill|new-w|neww|split)/;
const TMUX_TIMEOUT_MS = 2000;

/** Keys, pastes and kills that may reach the dashboard's pane. A target that cannot be resolved counts as that pane. */
export function findTmuxBreaches(call: ShellCall, { tmux: home }: RunningDashboard): Breach[] {
  if (!home) return [];
  const breaches: Breach[] = listOpaqueTexts(call)
    .filter(({ text, run }) => run?.program !== 'tmux' && text.includes('tmux') && TYPING_WORD.test(text))
    .filter(({ run }) => run !== undefined || call.shell.unparsed)
    .map(({ range }) => ({ reason: TYPES_ON_DASHBOARD, range }));
  let panesMoved = false;
  for (const run of call.shell.invocations.filter(({ program, remote }) => program === 'tmux' && !remote)) {
    const global = parseOptions(run.args, { valued: '-L -S -f -c -T', stopAtOperand: true });
    const isSameServer = mayUseServer(call, run, global, home);
    // Control mode takes its commands from standard input.
    if (isSameServer && global.has('-C')) breaches.push({ reason: TYPES_ON_DASHBOARD, range: run.range });
    for (const [name = '', ...args] of splitCommands(global.operands)) {
      const rule = RULES.find(({ names }) => names.split(' ').some((known) => known.startsWith(name)));
      // Another pane, a key binding or a hook could run these words for the agent.
      const passesOn = args.some((word) => TYPING_WORD.test(word) && (!rule || args.join().includes('tmux')));
      const mayType =
        (passesOn && (isSameServer || args.join().includes('tmux'))) || (isSameServer && /[$`]/.test(name));
      if (mayType) breaches.push({ reason: TYPES_ON_DASHBOARD, range: run.range });
      else if (isSameServer && rule && (rule.types || !call.guardsState) && mayReach(rule, args, home, panesMoved)) {
        breaches.push({ reason: rule.types ? TYPES_ON_DASHBOARD : STOPS_DASHBOARD, range: run.range });
      }
      panesMoved ||= MOVES_PANES.test(name);
    }
  }
  return breaches;
}

function mayUseServer({ context, command }: ShellCall, run: Invocation, global: ParsedOptions, home: Pane): boolean {
  const [path, name] = [global.value('-S'), global.value('-L')];
  if (/[$`]/.test(path ?? name ?? '')) return true;
  if (path !== undefined) return run.cwd === undefined || realPath(resolve(run.cwd, path)) === realPath(home.socket);
  if (name !== undefined) return basename(name) === basename(home.socket);
  const own = context.session.tmux?.socket;
  return own === undefined || own === home.socket || /\bTMUX|\benv\b|\bsudo\b/.test(command);
}

/** A semicolon ends a command, on its own or at the end of a word. */
function splitCommands(words: readonly string[]): string[][] {
  const commands: string[][] = [[]];
  for (const word of words) {
    const bare = word.replace(/(?<!\\);$/, '');
    if (bare !== '' || word === '') commands.at(-1)?.push(bare);
    if (bare !== word) commands.push([]);
  }
  return commands.filter((command) => command.length > 0);
}

function mayReach(
  { scope, types, valued = '' }: Rule,
  args: readonly string[],
  home: Pane,
  panesMoved: boolean,
): boolean {
  const { value, has } = parseOptions(args, { valued: `-t ${valued}`, stopAtOperand: true });
  const target = value('-t');
  // `-a` means all but the target, and `-K` types on a person's terminal, whichever pane that shows.
  if (scope === 'server' || target === undefined || has('-a -K')) return true;
  if (!/^%\d+$/.test(target) && (panesMoved || !/^[\w@=$][\w@=$:./ -]*$/.test(target) || /\$\D/.test(target)))
    return true;
  const [aimed, dashboard] = [locate(home.socket, target), locate(home.socket, home.pane)];
  if (!aimed || !dashboard) return true;
  const reach = types && aimed.synchronized ? 'window' : scope;
  // A person may move to the dashboard's pane before the keys are sent, and a window means its active pane.
  return aimed[reach] === dashboard[reach] || (!/^%\d+$|\.\d+$/.test(target) && aimed.window === dashboard.window);
}

type Location = Record<'pane' | 'window' | 'session', string | undefined> & { readonly synchronized: boolean };

function locate(socket: string, target: string): Location | undefined {
  const format = '#{pane_id} #{window_id} #{session_id} #{pane_synchronized}';
  // For a target that does not exist `display-message` falls back on another pane, but `has-session` fails.
  const args = ['-S', socket, 'has-session', '-t', target, ';', 'display-message', '-p', '-t', target, format];
  const { status, stdout } = spawnSync('tmux', args, {
    encoding: 'utf8',
    timeout: TMUX_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  const [pane, window, session, synchronized] = status === 0 ? stdout.trim().split(' ') : [];
  return pane ? { pane, window, session, synchronized: synchronized === '1' } : undefined;
}
