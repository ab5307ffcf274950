import { findPaqadRuns } from '../entry/paqad-command.ts';
import { findRunFolder } from '../entry/run-folder.ts';
import type { Invocation } from '../shell/analysis.ts';
import { isListed, parseOptions } from '../shell/options.ts';
import type { Breach } from './breach.ts';
import { listOpaqueTexts } from './opaque-text.ts';
import { findProject, isProtecting } from './reach.ts';
import type { ShellCall } from './shell-rules.ts';

/** Whatever is not listed here is a person's, so that a new command is protected from its first day. */
const OPEN_COMMANDS = 'load stage status log explain verify help';
const OPEN_SUBCOMMANDS: Readonly<Record<string, string>> = {
  decision: 'create wait list help',
  rules: 'load list check help',
  checks: 'run help',
  health: 'run help',
  config: 'effective help',
};
/** Reports, unless they are given something to do. */
const OPEN_WHEN_BARE = 'mode doctor approvals decision rules checks health config';

/** paqad followed by a person's command, inside a script or behind a program that paqad cannot see through. */
const IN_TEXT =
  /(?:^|[\s/"'`(=])paqad(?:-ai)?(?:@[\w.]+|\.cjs|\.cmd)?[\s"'`,)[\]]+(decision[\s"',]+(?:resolve|discard)|mode[\s"',]+(?:step|review|auto)|disable|enable|onboard|join|install|uninstall|update|undo|hook|tui|ask|approvals)(?![\w./-])/i;
const HOST_SWITCH =
  /^(?:claude config (?:set|add|remove|rm) .*hooks|gemini hooks (?:disable|migrate)|codex features disable \w*hooks)/i;

export function findPersonsCommands(call: ShellCall): Breach[] {
  const { context, shell } = call;
  const applies = (run?: Invocation): boolean => {
    const folder = run ? findRunFolder(run, context.project.root) : context.project.root;
    return isProtecting(context.project) || isProtecting(findProject(context, folder));
  };
  const describe = (words: string): string =>
    `\`${words.trim().slice(0, 200)}\` is for the user to run, not for an agent.`;

  const direct = findPaqadRuns(shell)
    .filter((run) => !isOpenToAgents(run) && applies(run))
    .map(({ args, range }) => ({ reason: describe(`paqad ${args.join(' ')}`), range }));
  const hidden = listOpaqueTexts(call).flatMap(({ text, range, run }) => {
    const words = run || shell.unparsed ? IN_TEXT.exec(text)?.[1]?.replace(/\W+/g, ' ') : undefined;
    return words && applies(run) ? { reason: describe(`paqad ${words}`), range } : [];
  });
  const switches = shell.invocations.flatMap((run) => {
    const words = [run.program, ...run.args].join(' ');
    return HOST_SWITCH.test(words) && applies(run) ? { reason: describe(words), range: run.range } : [];
  });
  return [...direct, ...hidden, ...switches];
}

function isOpenToAgents({ args, dynamic }: Invocation): boolean {
  const [command = '', subcommand = ''] = args;
  if (isListed(command, OPEN_COMMANDS)) return true;
  if (Object.hasOwn(OPEN_SUBCOMMANDS, command) && isListed(subcommand, OPEN_SUBCOMMANDS[command])) return true;
  // A hook is started before any option is read.
  if (dynamic || command === 'hook') return false;
  // After any other option, `--help` could be that option's value.
  const firstOption = args.find((word) => word.startsWith('-')) ?? '';
  if (args.length === 0 || isListed(firstOption, '--help -h') || isListed(command, '--version -V')) return true;
  const { operands, options } = parseOptions(args.slice(1), { valued: '--project-root' });
  const onlyReports = operands.length === 0 && options.every(({ name }) => isListed(name, '--json --project-root'));
  return isListed(command, OPEN_WHEN_BARE) && onlyReports;
}
