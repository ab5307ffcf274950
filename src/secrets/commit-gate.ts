import { escalate } from '../gates/outcome.ts';
import type { CommandFacts, RuledOutcome } from '../guard/gate.ts';
import { shortenList } from '../guard/scene.ts';
import type { Invocation } from '../shell/analysis.ts';
import { errorMessage } from '../text/format.ts';
import { digest } from '../waivers/waiver.ts';
import { listCommitted } from './committed.ts';
import { describeSecret, maskFoundSecrets } from './find.ts';
import { describeUnscanned, scanFiles } from './scan-files.ts';

const REMEDY =
  'Take it out (read it from the environment or an ignored file), stage that, and commit in a command of its own.';

/** Looks for secrets in what each commit of a line would record. */
export async function guardCommits(facts: CommandFacts, commits: readonly Invocation[]): Promise<RuledOutcome[]> {
  const outcomes = new Map<string, RuledOutcome>();
  for (const commit of commits) {
    for (const outcome of await guardCommit(facts, commit)) outcomes.set(outcome.reason, outcome);
  }
  return [...outcomes.values()];
}

async function guardCommit(facts: CommandFacts, commit: Invocation): Promise<RuledOutcome[]> {
  const target = commit.cwd === undefined ? facts.project : facts.projectAt(commit.cwd);
  const project = [target, facts.project].find(({ enforcement }) => enforcement === 'full');
  if (!project) return [];
  const level = project.settings.escalate_security_findings;
  const base = { gate: 'secrets', ranges: [commit.range] };
  try {
    const scan = await scanFiles(await listCommitted(facts.shell, commit, project.root));
    const unscanned = shortenList(describeUnscanned(scan)).join(', ');
    const warnings: RuledOutcome[] = unscanned
      ? [{ ...base, kind: 'warn', rule: 'secrets.unscanned', reason: `Not scanned for secrets: ${unscanned}.` }]
      : [];
    if (scan.secrets.length === 0) return warnings;
    const found = shortenList(scan.secrets.map(describeSecret)).join('\n');
    const finding = {
      ...base,
      rule: 'secrets.commit',
      reason: `This commit would hold a secret:\n${found}\n${REMEDY}`,
    };
    // A card shows its command in full. The feed masks it, and a person can waive the refusal there.
    if (level !== 'warn' && (await maskFoundSecrets(facts.command)) !== facts.command) {
      return [{ ...finding, kind: 'refuse', waiverSubject: digest(facts.command, found) }];
    }
    return [{ ...escalate(level, finding), rule: finding.rule }, ...warnings];
  } catch (error) {
    // The hook lets a call through when a gate throws.
    const reason = `This commit could not be checked for secrets: ${errorMessage(error).split('\n').at(-1)}`;
    return [
      { ...escalate(level === 'warn' ? level : 'require_approval', { ...base, reason }), rule: 'secrets.unknown' },
    ];
  }
}
