import type { Command } from 'commander';
import type { Explanation } from '../../guard/explain.ts';
import { displayPath } from '../../project/checkout.ts';
import type { Effect } from '../../shell/analysis.ts';
import { formatTable, print, printJson } from '../output.ts';

export function registerExplain(program: Command): void {
  program
    .command('explain <command>')
    .description('show what a shell command would do and what the gates say to it, without running it')
    .option('--json', 'print JSON')
    .allowExcessArguments(false)
    .action(async (command: string, { json }: { json?: boolean }) => {
      const { explainCommand } = await import('../../guard/explain.ts');
      const explanation = await explainCommand(command, process.cwd());
      if (json) printJson(explanation);
      else print(formatExplanation(explanation));
    });
}

function formatExplanation({
  command,
  outcome,
  rule,
  enforced,
  readOnly,
  effects,
  unparsed,
  gates,
}: Explanation): string {
  const effectRows = effects.map((effect) => ['', effect.kind, describeEffect(effect)]);
  const gateLines = gates.flatMap(({ gate, findings }) =>
    findings.length === 0
      ? [`  ${gate}: pass`]
      : findings.flatMap((finding) => [
          `  ${gate}: ${finding.outcome} (${finding.rule})`,
          ...(finding.ranges ?? []).map(({ start, end }) => `    $ ${command.slice(start, end)}`),
          `    ${finding.reason}`,
          ...(finding.details ?? []).map((detail) => `      ${detail}`),
        ]),
  );
  return [
    `Outcome: ${outcome}${rule ? `, by rule ${rule}` : readOnly ? ', as it only reads' : ''}`,
    ...(enforced ? [] : ['Not enforced here: paqad is off, or this project is not onboarded.']),
    ...(unparsed ? [`Not understood: ${unparsed.cause}`] : []),
    effectRows.length > 0 ? `\nEffects\n${formatTable(effectRows)}` : '\nEffects: none',
    '\nGates',
    ...gateLines,
  ].join('\n');
}

function describeEffect(effect: Effect): string {
  if (effect.kind === 'outward') return effect.action;
  if (effect.kind === 'unknown') return effect.cause;
  const path = displayPath(process.cwd(), effect.path);
  return effect.kind === 'delete' && effect.recursive ? `${path} (recursive)` : path;
}
