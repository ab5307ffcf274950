import type { Effect, ShellAnalysis } from '../shell/analysis.ts';
import { isReadOnly } from '../shell/analysis.ts';
import { analyzeCommand } from '../shell/analyze.ts';
import { openProject, type Project } from '../project/project.ts';
import { guardMigrations } from '../migrations/gate.ts';
import { guardSecrets } from '../secrets/gate.ts';
import { guardCommand, type CommandFacts, type RuledOutcome } from './gate.ts';

type CommandGate = (facts: CommandFacts) => Promise<readonly RuledOutcome[]>;

/** The gates that judge a command by itself, with no session behind it. */
const COMMAND_GATES: Readonly<Record<string, CommandGate>> = {
  guard: guardCommand,
  secrets: guardSecrets,
  migrations: guardMigrations,
};

/** `block` is an ask that only a waiver answers. */
const STRICTEST_FIRST = ['refuse', 'block', 'ask', 'warn'] as const;

type Verdict = (typeof STRICTEST_FIRST)[number] | 'pass';

export type ExplainedFinding = Pick<RuledOutcome, 'rule' | 'reason' | 'details' | 'ranges'> & {
  readonly outcome: Verdict;
};

export type Explanation = {
  readonly command: string;
  readonly outcome: Verdict;
  /** The rule that decided; nothing for a pass. */
  readonly rule?: string;
  /** False where no hook would apply the outcome: paqad is off there, or the project is not onboarded. */
  readonly enforced: boolean;
  readonly readOnly: boolean;
  readonly effects: readonly Effect[];
  readonly unparsed?: ShellAnalysis['unparsed'];
  readonly gates: readonly {
    readonly gate: string;
    readonly outcome: Verdict;
    readonly findings: readonly ExplainedFinding[];
  }[];
};

/** Judges a command as the hook would, and runs none of it. Where nothing is enforced, it says what would happen if it were. */
export async function explainCommand(command: string, cwd: string): Promise<Explanation> {
  const actual = openProject(cwd);
  const enforced = actual.enforcement === 'full' || actual.enforcement === 'guard';
  const project: Project = enforced ? actual : { ...actual, enforcement: 'full' };
  const shell = analyzeCommand(command, cwd);
  const gates = [];
  for (const [gate, judge] of Object.entries(COMMAND_GATES)) {
    const findings = (await judge({ command, shell, project, projectAt: openProject })).map(toFinding);
    gates.push({ gate, outcome: findStrictest(findings)?.outcome ?? 'pass', findings } as const);
  }
  const { outcome = 'pass', rule } = findStrictest(gates.flatMap(({ findings }) => findings)) ?? {};
  return {
    command,
    outcome,
    rule,
    enforced,
    readOnly: isReadOnly(shell),
    effects: shell.effects,
    unparsed: shell.unparsed,
    gates,
  };
}

function toFinding(found: RuledOutcome): ExplainedFinding {
  const { rule = found.gate, reason, details, ranges } = found;
  return {
    outcome: found.kind === 'ask' && found.card === 'block' ? 'block' : found.kind,
    rule,
    reason,
    details,
    ranges,
  };
}

function findStrictest(findings: readonly ExplainedFinding[]): ExplainedFinding | undefined {
  return STRICTEST_FIRST.flatMap((verdict) => findings.filter(({ outcome }) => outcome === verdict))[0];
}
