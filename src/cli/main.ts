import { Command } from 'commander';
import { version } from '../../package.json';
import { protectOwnCommands } from '../protection/own-commands.ts';
import { errorMessage } from '../text/format.ts';
import { registerApprovals } from './commands/approvals.ts';
import { registerAsk } from './commands/ask.ts';
import { registerDemo } from './commands/demo.ts';
import { registerInstall } from './commands/install.ts';
import { registerMode } from './commands/mode.ts';
import { registerStatus } from './commands/status.ts';
import { registerTui } from './commands/tui.ts';
import { registerOnboard } from './commands/onboard.ts';
import { registerDoctor } from './commands/doctor.ts';
import { registerUpdate } from './commands/update.ts';
import { registerConfig } from './commands/config.ts';
import { registerLoad } from './commands/load.ts';
import { registerStage } from './commands/stage.ts';
import { registerRules } from './commands/rules.ts';
import { registerDecision } from './commands/decision.ts';
import { registerExplain } from './commands/explain.ts';
import { registerChecks, registerVerify } from './commands/verify.ts';
import { registerLog } from './commands/log.ts';
import { registerUndo } from './commands/undo.ts';
import { registerHealth } from './commands/health.ts';
import { printError } from './output.ts';

type Register = (program: Command) => void;

/** In the order of the help. */
const COMMANDS_BY_HEADING: Readonly<Record<string, readonly Register[]>> = {
  'Watching:': [registerTui, registerDemo, registerStatus, registerLog],
  'Set-up:': [registerOnboard, registerInstall, registerDoctor, registerUpdate, registerConfig],
  'For the agent:': [registerLoad, registerRules, registerStage, registerDecision, registerChecks],
  'For a person:': [registerVerify, registerHealth, registerExplain, registerApprovals, registerMode, registerUndo],
  'For other scripts:': [registerHook, registerAsk],
};

/** `onStart` gets a name for the code that is about to run. */
export function runCli(args: readonly string[], onStart: (label: string) => void): void {
  const program = new Command('paqad')
    .description('Deterministic gates for AI coding agents, and one pane in which to answer them.')
    .version(version)
    .showHelpAfterError('(add --help for usage)');
  protectOwnCommands(program);
  for (const [heading, group] of Object.entries(COMMANDS_BY_HEADING)) {
    program.commandsGroup(heading);
    for (const register of group) register(program);
  }
  program.commandsGroup('Help:').helpCommand(true);

  onStart(nameCommand(program, args));
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => {});
  program.parseAsync(args, { from: 'user' }).catch((error: unknown) => {
    printError(`paqad: ${errorMessage(error)}`);
    process.exitCode = 1;
  });
}

/** The loader runs hooks without this file. The entry is here for the help. */
function registerHook(program: Command): void {
  program
    .command('hook <host>')
    .description("answer one event from an agent's host, read from stdin")
    .option('--deadline-secs <seconds>', 'stop waiting for a person after this long', '3570');
}

/** Made only of registered names, since it becomes part of a file name. */
function nameCommand(parent: Command, [word, ...rest]: readonly string[]): string {
  const command = parent.commands.find((candidate) => candidate.name() === word);
  return command ? `${parent.name()}-${nameCommand(command, rest)}` : parent.name();
}
