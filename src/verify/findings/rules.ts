import { quoteWord } from '../../entry/paqad-command.ts';
import { listUnloadedRules, runRuleScripts, type RuleFinding } from '../../rules/turn-end.ts';
import { plural } from '../../text/format.ts';
import { nameSome } from '../describe.ts';
import { listPaths } from '../freshness.ts';
import type { InspectedFile } from '../inspection.ts';
import { listOwnSource, type Subject } from '../subject.ts';
import { describeFinding, type VerdictItem } from '../verdict.ts';
import { applyGateWaiver } from './gate-waived.ts';

export const RULE_SCRIPTS = 'rule scripts';

const MAX_LINES = 30;

export function findUnloadedRules(subject: Subject): VerdictItem[] {
  const { project, author, files } = subject;
  // A command in a sandbox cannot note a load, and the hook will look anyway.
  if (!author || subject.mode !== 'turn') return [];
  const sure = listOwnSource(subject).filter(({ blame }) => blame === 'session');
  const listFor = (some: typeof sure): string[] => listUnloadedRules(project, author.key, listPaths(some));
  const unloaded = sure.length > 0 ? listFor(sure) : [];
  if (unloaded.length === 0) return [];
  const isNew = listFor(sure.filter((file) => files.includes(file))).length > 0;
  const item = describeFinding('rules', 'fail', `never loaded: ${nameSome(unloaded)}`, {
    output: `Read them, and check the change against them: paqad rules load ${listPaths(sure).slice(0, MAX_LINES).map(quoteWord).join(' ')}`,
    origin: isNew ? 'turn' : 'before',
    fixable: isNew,
  });
  return [applyGateWaiver(subject, 'rules', 'loading', item)];
}

/** Only a deterministic finding that the change adds fails, and only under `rule_compliance=strict`. */
export async function findBrokenRules(subject: Subject, files: readonly InspectedFile[]): Promise<VerdictItem[]> {
  const byOldPath = new Map(files.map((file) => [file.renamedFrom ?? file.path, file]));
  const { ran, findings, crashes, unapproved } = await runRuleScripts(
    subject.project,
    listPaths(files).filter((path) => !path.startsWith('../')),
    (path) => byOldPath.get(path)?.readBefore(),
    { skipApproval: subject.mode === 'ci' },
  );
  const groups = new Map<string, [RuleFinding, ...RuleFinding[]]>();
  for (const finding of findings) {
    const key = [finding.added, finding.kind, finding.ruleId].join();
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const waiting = `not run: the user has not approved ${nameSome(unapproved)}`;
  const items = [
    ...[...groups.values()].map((group) => describeBreach(subject, group)),
    ...crashes.map(({ script, cause }) =>
      describeFinding(RULE_SCRIPTS, 'inconclusive', `${script} gave no report: ${cause}`),
    ),
    ...(unapproved.length > 0 ? [describeFinding(RULE_SCRIPTS, 'inconclusive', waiting)] : []),
  ];
  return items.length === 0 && ran > 0
    ? [describeFinding(RULE_SCRIPTS, 'pass', `${plural(ran, 'script')} found nothing`)]
    : items;
}

function describeBreach(subject: Subject, group: readonly [RuleFinding, ...RuleFinding[]]): VerdictItem {
  const [{ ruleId, kind, added }] = group;
  const lines = group
    .slice(0, MAX_LINES)
    .map(({ file, line, message }) => `${file}${line ? `:${line}` : ''}: ${message}`);
  const isFailure = added && kind !== 'heuristic' && subject.project.settings.rule_compliance === 'strict';
  const cause = `${ruleId}${added ? '' : ', from before the change'}: ${lines[0]}`;
  const item = describeFinding(RULE_SCRIPTS, isFailure ? 'fail' : 'warn', cause, {
    output: lines.length > 1 ? lines.join('\n') : undefined,
    files: [...new Set(group.map(({ file }) => file))],
    fixable: isFailure,
  });
  return isFailure ? applyGateWaiver(subject, 'rule-scripts', ruleId, item) : item;
}
