import { InvalidArgumentError, type Command } from 'commander';
import type { DecisionRequest } from '../../decisions/create.ts';
import type { Place } from '../../decisions/settle.ts';
import { print, printJson } from '../output.ts';

type Flags = { readonly projectRoot?: string; readonly json?: boolean };

/** Below the two minutes after which Claude Code gives up on a command. */
const DEFAULT_WAIT_SECS = 100;
const EXIT_STILL_PENDING = 2;
const EXIT_NOT_ANSWERED = 3;

export function registerDecision(program: Command): void {
  const decision = program.command('decision').description('ask a person to choose, and answer what was asked');
  const add = (usage: string, description: string): Command =>
    decision
      .command(usage)
      .description(description)
      .option('--project-root <path>', 'the project, if not the one that holds this folder')
      .option('--json', 'print JSON');

  add('create', 'raise a decision, which pauses edits in this checkout until it is answered')
    .requiredOption('--category <category>', 'such as architecture-path, create-vs-reuse, ux-pattern, workflow-or-tool')
    .requiredOption('--title <question>', 'the question')
    .requiredOption('--context <text>', 'what a person needs to know in order to choose')
    .requiredOption('--option <key=label>', 'an option; give two or more', collect)
    .option('--trade-off <key=text>', 'what choosing that option gives up', collect)
    .option('--recommendation <key>', 'the option that you would choose')
    .option('--recommendation-reason <text>', 'why')
    .action(create);
  add('wait <id>', `wait for the answer; exits ${EXIT_STILL_PENDING} while there is none yet`)
    .option('--timeout <seconds>', 'stop waiting after this long', parseSeconds, DEFAULT_WAIT_SECS)
    .action(wait);
  add('list', 'list pending and resolved decisions').action(list);
  add('resolve <id> [option] [why...]', 'answer a decision')
    .option('--other <text>', 'answer in your own words; any option given is then ignored')
    .action(resolve);
  add('discard <id>', 'set a corrupt or unwanted packet aside without an answer').action(discard);
}

async function create(flags: Flags & DecisionRequest): Promise<void> {
  const { createDecision } = await import('../../decisions/create.ts');
  printJson(createDecision(await findRoot(flags), flags, await findAuthor()));
}

async function wait(id: string, flags: Flags & { timeout: number }): Promise<void> {
  const { waitForDecision } = await import('../../decisions/wait.ts');
  const { describeOutcome, nameDecision } = await import('../../decisions/outcome.ts');
  const outcome = await waitForDecision(await findRoot(flags), id, flags.timeout * 1000, await findAuthor());
  const { status } = outcome;
  if (status === 'pending') {
    process.exitCode = EXIT_STILL_PENDING;
    if (flags.json) return printJson({ id, status });
    return print(
      `Nobody has answered ${nameDecision(outcome.decision)} yet. Tell the user that it waits in \`paqad tui\` and in \`paqad decision list\`. Then run this command again, or end your turn: the answer comes with their next message.`,
    );
  }
  if (status !== 'resolved') process.exitCode = EXIT_NOT_ANSWERED;
  if (!flags.json) return print(describeOutcome(id, outcome.settlement));
  const { answer, by, via } = outcome.settlement ?? {};
  printJson({ id, status, chosen: answer?.key, label: answer?.label, rationale: answer?.why, by, via });
}

async function list({ projectRoot, json }: Flags): Promise<void> {
  await (await import('../../decisions/report.ts')).printDecisionList(json, projectRoot);
}

async function resolve(
  id: string,
  key: string | undefined,
  why: string[],
  flags: Flags & { other?: string },
): Promise<void> {
  const { finishSettlements, requirePending, resolveDecision } = await import('../../decisions/settle.ts');
  const { packetPath } = await import('../../decisions/folders.ts');
  const choice = flags.other === undefined ? key !== undefined && { key } : { ownWords: flags.other };
  if (!choice) throw new Error('Name an option, or give --other TEXT. `paqad decision list` shows the options.');
  const root = await findRoot(flags);
  finishSettlements(root);
  const { answer } = resolveDecision(
    root,
    requirePending(root, id),
    { ...choice, why: why.join(' ') },
    await findPlace(),
  );
  printJson({ path: packetPath(root, 'resolved', id), chosen: answer?.key });
}

async function discard(id: string, flags: Flags): Promise<void> {
  const { discardDecision, requirePending } = await import('../../decisions/settle.ts');
  const root = await findRoot(flags);
  discardDecision(root, requirePending(root, id), await findPlace());
  if (flags.json) printJson({ id, status: 'discarded' });
  else print(`Discarded ${id}. Its file is kept in .paqad/decisions/pending/.discarded/.`);
}

async function findRoot({ projectRoot }: Flags): Promise<string> {
  return (await import('../../entry/agent-project.ts')).openAgentProject(projectRoot).root;
}

async function findAuthor(): Promise<Place['author']> {
  return (await import('../../entry/calling-session.ts')).findCallingSession();
}

async function findPlace(): Promise<Place> {
  const author = await findAuthor();
  return { author, via: author ? `command line of ${author.host}` : 'command line' };
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function parseSeconds(text: string): number {
  if (text.trim() === '' || !(Number(text) >= 0)) throw new InvalidArgumentError('It must be a number of seconds.');
  return Number(text);
}
