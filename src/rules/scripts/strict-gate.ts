import type { CallFacts, WriteTarget } from '../../gates/facts.ts';
import type { Outcome } from '../../gates/outcome.ts';
import type { Project } from '../../project/project.ts';
import { plural } from '../../text/format.ts';
import { foreseeChange } from './foresee-change.ts';
import { judgeChange, type RuleFinding, type ScriptsReport } from './judge-change.ts';

const FINDINGS_SHOWN = 10;

/** Judges the content that a call proposes for some source files. */
export async function judgeProposal(
  project: Project,
  facts: CallFacts,
  targets: readonly WriteTarget[],
): Promise<Outcome[]> {
  const change = foreseeChange(facts, targets);
  if ([...change.after].every(([path, content]) => change.before.get(path) === content)) return [];
  const outcomes = decideOnReport(await judgeChange(project, change));
  return outcomes.map((outcome) => ({ ...outcome, root: project.root }));
}

/** Only a deterministic finding that the edit adds refuses it. What could not be checked is a warning. */
function decideOnReport({ findings, crashes, unapproved }: ScriptsReport): Outcome[] {
  const gate = 'rule-scripts';
  const warn = (reason: string): Outcome => ({ kind: 'warn', gate, reason });
  const groups = new Map<string, RuleFinding[]>();
  for (const finding of findings.filter(({ added }) => added)) {
    const key = `${finding.kind} ${finding.ruleId}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const broken = [...groups.values()].map((group): Outcome => {
    const [{ ruleId, kind }] = group as [RuleFinding];
    if (kind === 'heuristic') return warn(`This edit may break rule ${ruleId}:\n${listFindings(group)}`);
    const reason = `This edit would break rule ${ruleId}. Correct it and send it again:\n${listFindings(group)}`;
    return { kind: 'refuse', gate, reason, waiverSubject: ruleId };
  });
  const waiting = `This edit was not checked by ${unapproved.join(', ')}: the user has not approved the rule scripts as they are now. They can, in the paqad dashboard.`;
  return [
    ...broken,
    ...crashes.map(({ script, cause }) => warn(`This edit was not checked by ${script}: ${cause}`)),
    ...(unapproved.length > 0 ? [warn(waiting)] : []),
  ];
}

function listFindings(findings: readonly RuleFinding[]): string {
  const lines = findings.map(({ file, line, message }) => `  ${file}${line ? `:${line}` : ''}: ${message}`);
  const rest = lines.length - FINDINGS_SHOWN;
  return [...lines.slice(0, FINDINGS_SHOWN), ...(rest > 0 ? [`  and ${plural(rest, 'other')}`] : [])].join('\n');
}
