import { readRequest } from '../../entry/request.ts';
import { createEmptyChange, type Change } from '../../stages/change.ts';
import { listMissingStages } from '../../stages/missing-stages.ts';
import { FAST_LANE } from '../../stages/stage.ts';
import { maskSecrets } from '../../text/mask-secrets.ts';
import { nameSome } from '../describe.ts';
import { listOwnSource, type Subject } from '../subject.ts';
import { describeFinding, type VerdictItem } from '../verdict.ts';
import { applyGateWaiver } from './gate-waived.ts';

/** Documentation alone needs none. A stage that was skipped fails; one that is still to come leaves the verdict open. */
export function findMissingStages(subject: Subject, change: Change = createEmptyChange()): VerdictItem[] {
  const { project, mode, author, files } = subject;
  if (project.settings.stages_mode === 'off') return [];
  if (mode === 'ci') return [describeFinding('stages', 'warn', 'not checked: CI has no ledger')];
  const source = listOwnSource(subject);
  if (source.length === 0) return [];
  // The verdict itself is the evidence of the other two.
  const missing = listMissingStages(change, project.settings).filter(
    (stage) => stage !== 'checks' && stage !== 'development',
  );
  if (missing.length === 0) return [describeFinding('stages', 'pass', 'recorded')];
  const skipped = missing.filter((stage) => stage === 'planning' || stage === 'specification');
  if (skipped.length === 0)
    return [describeFinding('stages', 'inconclusive', `not yet reached: ${missing.join(', ')}`)];

  const sure = source.filter(({ blame }) => blame === 'session');
  const isFailure = project.settings.stages_mode === 'strict' && author !== undefined && sure.length > 0;
  const isNew = sure.some((file) => files.includes(file));
  const outgrown = change.askedLane === 'fast' && change.lane === 'full';
  const limits = outgrown ? `, past the fast lane's ${FAST_LANE.files} files and ${FAST_LANE.lines} lines,` : '';
  const cause = `${nameSome(source.map(({ path }) => path))} changed${limits} without ${skipped.join(' and ')}`;
  const item = describeFinding('stages', isFailure ? 'fail' : 'inconclusive', cause, {
    output: skipped.map((stage) => `Record it: paqad stage end ${stage} --note TEXT`).join('\n'),
    origin: isNew ? 'turn' : 'before',
    fixable: isNew,
  });
  return [applyGateWaiver(subject, 'stages', 'stages', item)];
}

export function findReviewBlockers({ project, author }: Subject, change: Change | undefined): VerdictItem[] {
  const { report, endedAt = Infinity } = change?.stages.review ?? {};
  const isRequired = project.settings.require_adversarial_review;
  const [first] = report?.blockers ?? [];
  if (first === undefined) {
    const status = isRequired ? 'inconclusive' : 'warn';
    return report?.inconclusive ? [describeFinding('review', status, 'the review says that it could not tell')] : [];
  }
  const isNew = endedAt >= ((author && readRequest(author.key)?.at) ?? 0);
  return [
    describeFinding('review', isRequired ? 'fail' : 'warn', maskSecrets(`reports a blocker: ${first}`), {
      output: maskSecrets(
        [...(report?.blockers.slice(1) ?? []), 'Once that is fixed, record the review again.'].join('\n'),
      ),
      origin: isNew ? 'turn' : 'before',
      fixable: isNew,
    }),
  ];
}
