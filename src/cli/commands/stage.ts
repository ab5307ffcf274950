import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { LANES, parseStage, STAGES, type Lane, type Stage } from '../../stages/stage.ts';
import { print, printJson } from '../output.ts';

type Options = {
  readonly note?: string;
  readonly artifact?: readonly string[];
  readonly lane?: Lane;
  readonly title?: string;
  readonly issue?: string;
  readonly change?: string;
  readonly session?: string;
  readonly projectRoot?: string;
  readonly json?: boolean;
};

export function registerStage(program: Command): void {
  program
    .command('stage')
    .description('record that a stage of the open change starts or ends')
    .addArgument(new Argument('<phase>', 'an end implies its start').choices(['start', 'end']))
    .argument('<stage>', STAGES.join(', '), readStage)
    .option('--note <text>', 'what was planned, specified or found')
    .option('--artifact <path...>', 'files of the project that hold it')
    .addOption(new Option('--lane <lane>', 'a fast change needs planning and checks only').choices(LANES))
    .option('--title <title>', 'name the change; a new title starts a new change')
    .option('--issue <ref>', 'the ticket that the change belongs to')
    .option('--change <id>', 'take up an open change of an earlier session')
    .option('--session <id>', 'record for this session, not the one that runs the command')
    .option('--project-root <path>', 'the checkout, if not the current one')
    .option('--json', 'print JSON')
    .action(recordFromCommand);
}

function readStage(name: string): Stage {
  const stage = parseStage(name);
  if (!stage) throw new InvalidArgumentError(`Allowed choices are ${STAGES.join(', ')}.`);
  return stage;
}

async function recordFromCommand(phase: 'start' | 'end', stage: Stage, options: Options): Promise<void> {
  const [{ openAgentProject }, { findCallingSession, findNamedSession }, { runStageCommand }, reports] =
    await Promise.all([
      import('../../entry/agent-project.ts'),
      import('../../entry/calling-session.ts'),
      import('../../stages/stage-command.ts'),
      import('../../stages/describe-change.ts'),
    ]);
  const project = openAgentProject(options.projectRoot);
  if (project.enforcement === 'off') {
    if (options.json) printJson({ recorded: false, stage, phase });
    else print('paqad is off in this project, so nothing was recorded.');
    return;
  }
  const named = options.session ?? process.env.SE_SESSION;
  const author = named ? findNamedSession(named) : findCallingSession(project.root);
  const request = { ...options, stage, phase, artifacts: options.artifact ?? [], folder: process.cwd() };
  const change = runStageCommand(project, request, author);
  const state = reports.reportChange(change, project.settings);
  if (options.json) printJson({ recorded: true, stage, phase, session: author?.key ?? null, ...state });
  else print(reports.describeRecording(request, change, project.settings));
}
