import { quoteWord } from '../../entry/paqad-command.ts';
import type { Invocation } from '../../shell/analysis.ts';
import { parseOptions } from '../../shell/options.ts';
import { isKnownProgram } from '../../shell/programs/tables.ts';
import type { Hit, Scene } from '../scene.ts';
import { isDatabaseClient } from '../sql/clients.ts';
import { isStranger, isTabled } from './judge.ts';
import { isRehearsal } from './pattern.ts';

/** A command that is handed on. Without `isLocal` it runs where no path can be checked. */
type Relay = { readonly line: string; readonly isLocal?: boolean };

const ELSEWHERE = /^(?:ssh|exec|shell|console|attach|run-command)$/;
const SCRIPT_OPTIONS = '-c -C --command --cmd --run --scripts';
/** Each of their operands is a command line. */
const LINE_RUNNERS = /^(?:concurrently|conc|hyperfine)$/;

/** Programs that hand a command on, beyond the wrappers that the analysis knows. */
export async function judgeRelayed({ invocation, judgeNested }: Scene): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const { line, isLocal } of isRehearsal(invocation.args) ? [] : listRelays(invocation)) {
    hits.push(...(await judgeNested(line, isLocal ? invocation.cwd : undefined)));
  }
  return hits;
}

function listRelays(invocation: Invocation): Relay[] {
  const { program, args, stdin } = invocation;
  if (program === 'tmux') return readTmux(args);
  if (program === 'ansible') return readAnsible(args);
  if (/^(?:at|batch)$/.test(program)) return stdin ? [{ line: stdin, isLocal: true }] : [];
  if (LINE_RUNNERS.test(program)) return parseOptions(args).operands.map((line) => ({ line, isLocal: true }));
  const isRemote = program.endsWith('ssh') || args.slice(0, 4).some((arg) => ELSEWHERE.test(arg));
  if (!isStranger(invocation) && !(isRemote && /^(?:gcloud|az|aws|gh)$/.test(program))) return [];
  const isLocal = !isRemote || program === 'aws-vault';
  const script = parseOptions(args, { valued: SCRIPT_OPTIONS }).value(SCRIPT_OPTIONS);
  const words = findInnerCommand(invocation);
  const lines = [script?.includes(' ') ? script : '', words.length > 1 ? words.join(' ') : ''];
  const last = isRemote && args.at(-1)?.includes(' ') ? args.slice(-1) : [];
  return [...new Set([...lines, ...last])].filter(Boolean).map((line) => ({ line, isLocal }));
}

/** There are too many wrappers to list, so the command is taken to start at the first word that names a known program. */
function findInnerCommand({ args, dynamicArgs = [] }: Invocation): string[] {
  const isProgram = (program: string, index: number): boolean =>
    isKnownProgram(program) || isTabled(program) || isDatabaseClient({ program, args: args.slice(index + 1) });
  const dashes = args.indexOf('--');
  const found =
    dashes < 0 ? args.slice(0, 12).findIndex((arg, index) => isProgram(arg, index) && !isSubcommand(arg)) : dashes + 1;
  return found < 0
    ? []
    : args.flatMap((arg, index) => (index < found ? [] : dynamicArgs.includes(index) ? '"$UNKNOWN"' : quoteWord(arg)));
}

/** Programs whose names are more often another program's subcommand or operand. */
function isSubcommand(word: string): boolean {
  return /^(?:exec|env|install|link|test|watch|script|time|command|init|shutdown|reboot|halt|poweroff|kill|del)$/.test(
    word,
  );
}

function readTmux([action = '', ...args]: readonly string[]): Relay[] {
  if (!/^(?:new|neww|splitw?|send|run)(?:-|$)/.test(action)) return [];
  const { operands, value } = parseOptions(args, { valued: '-s -t -n -c -e -x -y -l', stopAtOperand: true });
  // Keys go to a shell whose folder is not known.
  const isLocal = !action.startsWith('send') && !value('-c');
  return [{ line: operands.filter((word) => !/^(?:Enter|C-m)$/.test(word)).join(' '), isLocal }];
}

function readAnsible(args: readonly string[]): Relay[] {
  const { value, has } = parseOptions(args, { valued: '-a -m --args --module-name' });
  const [module = 'command', given = ''] = [value('-m --module-name'), value('-a --args')];
  if (has('-C --check')) return [];
  if (/(?:shell|command|raw)$/.test(module)) return [{ line: given }];
  const path = module.endsWith('file') && given.includes('state=absent') && /(?:path|dest)=(\S+)/.exec(given)?.[1];
  return path ? [{ line: `rm -r ${quoteWord(path)}` }] : [];
}
