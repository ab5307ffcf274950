import { plural } from '../text/format.ts';
import { nameChange, type Change } from './change.ts';
import { chooseLane, findNextStage, listMissingStages, type StageSettings } from './missing-stages.ts';
import type { Lane, Stage } from './stage.ts';
import type { StageRequest } from './stage-command.ts';

export type ChangeReport = {
  readonly change: string;
  readonly title: string | null;
  readonly lane: Lane;
  readonly missing: readonly Stage[];
};

export function reportChange(change: Change, settings: StageSettings): ChangeReport {
  const missing = listMissingStages(change, settings);
  return { change: change.id, title: change.title ?? null, lane: chooseLane(change, settings), missing };
}

/** What `paqad stage` tells the agent, so that it sees how its words were read. */
export function describeRecording(
  { stage, phase, lane }: StageRequest,
  change: Change,
  settings: StageSettings,
): string {
  const { blockers = [], security = [] } = (stage === 'review' && change.stages.review.report) || {};
  const next = phase === 'end' ? findNextStage(change, settings) : undefined;
  const actual = chooseLane(change, settings);
  const isUnproven = stage === 'checks' && phase === 'end' && !change.stages.checks.hasPassed;
  return [
    `Recorded the ${phase} of ${stage} for ${nameChange(change)} (${actual} lane).`,
    lane === 'fast' && actual === 'full' && `The fast lane is not open to this change.`,
    blockers.length > 0 && `It reports ${plural(blockers.length, 'blocker')}: ${blockers.join(' | ')}`,
    security.length > 0 && `It reports ${plural(security.length, 'security finding')}: ${security.join(' | ')}`,
    isUnproven && 'It shows as done once `paqad checks run` has passed.',
    next && `Next: ${next}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
