import type { OptionSpec } from '../options.ts';
import { joinValues, knownValue, UNKNOWN_OUTPUT, type Value } from '../value.ts';
import { selectByGlob } from './name-patterns.ts';
import { distrustUnknownWords, parseValues, type ProgramTable, type Run } from './program.ts';

export type WrapperRule = OptionSpec & {
  /** How many operands come before the command, such as a duration. */
  readonly skips?: number;
  /** Options whose value is the folder to run in, a script for a shell, or a file that it replaces. */
  readonly folder?: string;
  readonly script?: string;
  readonly writes?: string;
  /** Options with which it starts nothing. */
  readonly idle?: string;
  /** `NAME=value` words may come before the command. */
  readonly assigns?: boolean;
  /** The command's words are joined and given to a shell. */
  readonly joins?: boolean;
  /** Why it is not read-only even when its command is. */
  readonly cause?: string;
};

const AS_OTHER_USER = 'runs a command as another user';

export const WRAPPERS: ProgramTable = {
  'sudo doas pkexec run0': wrap({
    valued: '-u -g -h -p -C -r -t -T -U -R --user --group --host --prompt --role --type --close-from --other-user',
    folder: '-D --chdir',
    assigns: true,
    cause: AS_OTHER_USER,
  }),
  'su runuser': switchUser,
  env: runEnv,
  command: wrap({ idle: '-v -V' }),
  'builtin setsid busybox toybox noglob nocorrect unbuffer chronic': wrap({}),
  exec: wrap({ valued: '-a' }),
  nohup: wrap({ cause: 'may write nohup.out' }),
  time: wrap({ valued: '-f --format', writes: '-o --output' }),
  'timeout gtimeout': wrap({ valued: '-s -k --signal --kill-after', skips: 1 }),
  nice: wrap({ valued: '-n --adjustment' }),
  ionice: wrap({ valued: '-c -n -p --class --classdata', cause: 'changes a priority' }),
  'taskset chrt': wrap({ skips: 1, cause: 'changes a priority' }),
  stdbuf: wrap({ valued: '-i -o -e --input --output --error' }),
  caffeinate: wrap({ valued: '-t -w' }),
  'strace ltrace': wrap({ valued: '-e -p -s -u -E -P', writes: '-o', cause: 'traces a process' }),
  'xvfb-run': wrap({ valued: '-n -s -f -e -p -w --server-args --server-num', cause: 'starts a display' }),
  'cross-env': wrap({ assigns: true, cause: 'runs cross-env' }),
  dotenv: wrap({ valued: '-e -f -v', assigns: true, cause: 'loads variables from a file' }),
  'unshare systemd-run': wrap({ valued: '-p -u --property --unit', cause: 'starts a command apart' }),
  corepack: wrap({ cause: 'may download a package manager' }),
  shx: (run) =>
    launchWrapped(
      run,
      run.args.map((word) => selectByGlob(run, word)),
      { cause: 'runs shx' },
    ),
  sshpass: (run) => launchWrapped(run, run.args, { valued: '-p -f -d -P', cause: 'types a password' }),
  watch: runWatch,
  flock: runFlock,
  script: runRecorded,
};

export function wrap(rule: WrapperRule): (run: Run) => void {
  return (run) => launchWrapped(run, run.args, rule);
}

export function launchWrapped(run: Run, args: readonly Value[], rule: WrapperRule): void {
  const { folder = '', script = '', writes = '', idle = '', skips = 0 } = rule;
  const valued = `${rule.valued ?? ''} ${folder} ${script} ${writes}`;
  const { operands, has, value, values } = parseValues(args, { ...rule, valued, stopAtOperand: true });
  if (rule.cause) run.unknown(rule.cause);
  if (has(idle)) return;
  for (const file of values(writes)) run.write(file, 'replace');
  const rest = operands.slice(operands[skips]?.text === '--' ? skips + 1 : skips);
  const start = rule.assigns ? rest.findIndex(({ text }) => !/^[^=\s/]+=|^--?$/.test(text)) : 0;
  const words = start < 0 ? [] : rest.slice(start);
  distrustUnknownWords(run, args.slice(0, args.length - rest.length));
  const how = { folder: value(folder), assignments: rest.slice(0, start).filter(({ text }) => text[0] !== '-') };
  const text = value(script) ?? (rule.joins && words.length > 0 ? joinValues(words, ' ') : undefined);
  if (text) run.launchScript(text, how);
  else if (words.length > 0) run.launch(words, how);
  else if (rule.cause === AS_OTHER_USER && has('-s -i --shell --login') && run.stdin) run.launchScript(run.stdin, how);
}

function runEnv(run: Run): void {
  const rule = { valued: '-u -P -a -S --unset --argv0 --split-string', folder: '-C --chdir', assigns: true };
  const { value, has, operands } = parseValues(run.args, {
    valued: `${rule.valued} ${rule.folder}`,
    stopAtOperand: true,
  });
  const line = value('-S --split-string');
  if (has('-P')) run.unknown('sets PATH');
  if (!line) return launchWrapped(run, run.args, rule);
  // Its own splitting is close to the shell's, and the result may hold more options.
  run.unknown('splits a command with env -S');
  const script = joinValues([knownValue('env'), line, knownValue('"$@"')], ' ');
  run.launchScript(script, { folder: value(rule.folder), parameters: [knownValue('env'), ...operands] });
}

function runWatch(run: Run): void {
  const valued = '-n -q --interval --equexit';
  const isDirect = parseValues(run.args, { valued, stopAtOperand: true }).has('-x --exec');
  launchWrapped(run, run.args, { valued, joins: !isDirect });
}

function runFlock(run: Run): void {
  const valued = '-w -E --wait --timeout --conflict-exit-code';
  const [, ...command] = parseValues(run.args, { valued, stopAtOperand: true }).operands;
  launchWrapped(run, command, { script: '-c --command', cause: 'may create a lock file' });
}

function switchUser(run: Run): void {
  const { value, has, operands } = parseValues(run.args, { valued: '-c -s -g -G -u --command --shell --group --user' });
  run.unknown(AS_OTHER_USER);
  if (has('-u --user')) run.launch(operands);
  else run.launchScript(value('-c --command') ?? run.stdin ?? UNKNOWN_OUTPUT);
}

function runRecorded(run: Run): void {
  const { value, operands } = parseValues(run.args, { valued: '-c --command' });
  const script = value('-c --command');
  run.unknown('records a terminal session');
  if (script) run.launchScript(script);
  else if (operands.length > 1) launchWrapped(run, run.args, { skips: 1 });
}
