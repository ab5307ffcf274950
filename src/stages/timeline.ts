import { formatDuration } from '../text/format.ts';
import { span, type Span } from '../text/line.ts';
import type { Change } from './change.ts';
import { chooseLane, type StageSettings } from './missing-stages.ts';
import { STAGES, type Stage } from './stage.ts';

const SHORT_NAMES: Readonly<Record<Stage, string>> = {
  planning: 'plan',
  specification: 'spec',
  development: 'develop',
  review: 'review',
  checks: 'checks',
  documentation_sync: 'docs',
};

const MARKS = {
  done: span('✓', 'good'),
  faulted: span('✗', 'bad'),
  active: span('▸', 'accent'),
  pending: span('·', 'dim'),
  skipped: span('–', 'dim'),
} as const;

export type TimelineStep = {
  readonly stage: Stage;
  readonly shortName: string;
  readonly state: keyof typeof MARKS;
  readonly mark: Span;
  /** Nothing for a stage that was recorded in one go. */
  readonly duration?: string;
};

/** A change's stages as a person sees them. An active stage's clock runs until `now`. */
export function listTimeline(change: Change, settings: StageSettings, now: number): TimelineStep[] {
  return STAGES.map((stage) => {
    const { status, spentMs, startedAt = now } = change.stages[stage];
    const state = chooseState(change, stage, settings);
    const ms = spentMs + (status === 'active' ? Math.max(0, (change.closedAt ?? now) - startedAt) : 0);
    const duration = status === 'active' || ms >= 1000 ? formatDuration(ms) : undefined;
    return { stage, shortName: SHORT_NAMES[stage], state, mark: MARKS[state], duration };
  });
}

function chooseState(change: Change, stage: Stage, settings: StageSettings): TimelineStep['state'] {
  const { status, report, hasPassed } = change.stages[stage];
  if (status === 'done') return report && report.blockers.length + report.security.length > 0 ? 'faulted' : 'done';
  if (status === 'active' && change.closedAt === undefined) return 'active';
  if (status === 'active') return stage === 'checks' && !hasPassed ? 'pending' : 'done';
  const isOptional = stage === 'specification' || stage === 'review' || stage === 'documentation_sync';
  return isOptional && chooseLane(change, settings) === 'fast' ? 'skipped' : 'pending';
}
