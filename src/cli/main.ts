import { Command } from 'commander';
import { version } from '../../package.json';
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
import { registerVerify } from './commands/verify.ts';
import { registerLog } from './commands/log.ts';
import { registerUndo } from './commands/undo.ts';
import { registerHealth } from './commands/health.ts';
import { printError } from './output.ts';

const program = new Command('paqad')
  .description('Deterministic gates for AI coding agents, and one pane in which to answer them.')
  .version(version)
  .showHelpAfterError('(add --help for usage)');

const COMMANDS: readonly ((program: Command) => void)[] = [
  registerTui,
  registerDemo,
  registerStatus,
  registerMode,
  registerInstall,
  registerOnboard,
  registerDoctor,
  registerUpdate,
  registerConfig,
  registerLoad,
  registerStage,
  registerRules,
  registerDecision,
  registerVerify,
  registerLog,
  registerUndo,
  registerHealth,
  registerExplain,
  registerApprovals,
  registerAsk,
];
for (const register of COMMANDS) register(program);

// The loader runs hooks without this file. The entry is here for the help.
program
  .command('hook <host>')
  .description("answer one event from an agent's host, read from stdin")
  .option('--deadline-secs <seconds>', 'stop waiting for a person after this long', '3570');

// A reader such as `head` may leave early.
process.stdout.on('error', () => {});

program.parseAsync().catch((error: unknown) => {
  printError(`paqad: ${errorMessage(error)}`);
  process.exitCode = 1;
});
