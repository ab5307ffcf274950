import { readChangeRows, type LedgerRow } from '../ledger/ledger.ts';
import type { ReviewReport } from './review-report.ts';
import type { ChangeEntry, StageEntry, StageSource } from './rows.ts';
import { addSizes, fitsFastLane, needsContent, STAGES, type ChangeSize, type Lane, type Stage } from './stage.ts';

/** Times are milliseconds since 1970. */
export type StageRecord = {
  readonly status: 'pending' | 'active' | 'done';
  /** It has ended once, with content where it needs that. Taking it up again does not undo this. */
  readonly recorded: boolean;
  /** For `checks`: paqad ran them and they passed. Without that, an agent's word does not make the stage `done`. */
  readonly hasPassed?: boolean;
  readonly startedAt?: number;
  readonly endedAt?: number;
  /** The time of its finished spells. An active one has run since `startedAt`. */
  readonly spentMs: number;
  readonly source?: StageSource;
  readonly content?: string;
  readonly artifacts?: readonly string[];
  /** What the latest review reports. */
  readonly report?: ReviewReport;
};

export type Change = {
  readonly id: string;
  readonly title?: string;
  readonly issue?: string;
  /** Fast only while the change fits. `chooseLane` also applies the settings. */
  readonly lane: Lane;
  /** Nothing until a lane has been asked for. */
  readonly askedLane?: Lane;
  /** The source that it has changed. Edits are counted only in the fast lane. */
  readonly size: ChangeSize;
  readonly openedAt?: number;
  readonly closedAt?: number;
  readonly stages: Readonly<Record<Stage, StageRecord>>;
};

type Row = LedgerRow<ChangeEntry>;

const PENDING: StageRecord = { status: 'pending', recorded: false, spentMs: 0 };

export function readChange(root: string, id: string): Change {
  const rows = readChangeRows(root, id) as Row[];
  // Markers are read some time after they were written.
  const change = rows.sort((first, second) => timeOf(first) - timeOf(second)).reduce(applyRow, createEmptyChange(id));
  return { ...change, lane: change.askedLane === 'fast' && fitsFastLane(change.size) ? 'fast' : 'full' };
}

export function createEmptyChange(id = ''): Change {
  const stages = Object.fromEntries(STAGES.map((stage) => [stage, PENDING])) as Change['stages'];
  return { id, lane: 'full', size: { files: [], lines: 0 }, stages };
}

export function hasBegunDevelopment({ stages }: Change): boolean {
  return stages.development.status !== 'pending';
}

export function nameChange({ title, issue, id }: Change): string {
  return [issue, title].filter(Boolean).join(' ') || id;
}

function timeOf(row: Row): number {
  return Date.parse((row.type === 'stage' && row.happenedAt) || row.at);
}

function applyRow(change: Change, row: Row): Change {
  switch (row.type) {
    case 'change-open':
    case 'change-update': {
      const { title = change.title, issue = change.issue, lane = change.askedLane } = row;
      return { ...change, title, issue, askedLane: lane, openedAt: change.openedAt ?? timeOf(row) };
    }
    case 'change-size': {
      const size = { files: Array.isArray(row.files) ? row.files : [], lines: row.lines };
      return { ...change, size: row.total ? size : addSizes(change.size, size) };
    }
    case 'change-close':
      return { ...change, closedAt: timeOf(row) };
    case 'stage':
      return STAGES.includes(row.stage) ? { ...change, stages: applyStage(change.stages, row, timeOf(row)) } : change;
    default:
      return change;
  }
}

function applyStage(before: Change['stages'], entry: StageEntry, time: number): Change['stages'] {
  const { stage, phase, source, content, artifacts, report } = entry;
  const stages = { ...before };
  // Documents are edited in the midst of other work, and a verdict may come in the midst of a review.
  const isAside = source === 'verdict' || (source === 'edit' && stage === 'documentation_sync');
  const ended = isAside ? (stage === 'checks' ? (['development'] as const) : []) : STAGES;
  for (const other of ended) {
    if (other !== stage && stages[other].status === 'active') stages[other] = endStage(other, stages[other], time);
  }
  if (stage === 'development' && phase === 'start') stages.checks = { ...PENDING, spentMs: stages.checks.spentMs };

  const current = stages[stage];
  const started: StageRecord = {
    ...current,
    ...(content && { content, artifacts }),
    // Only a finished review can withdraw what an earlier one reported.
    ...(report && (phase === 'end' || !current.recorded) && { report }),
    ...(source === 'verdict' && { hasPassed: true }),
    source,
    status: 'active',
    startedAt: current.status === 'active' ? current.startedAt : implyStart(stages, entry, time),
    endedAt: undefined,
  };
  return { ...stages, [stage]: phase === 'start' ? started : endStage(stage, started, time) };
}

/** An end with no start ran since the request, or since the last stage ended. */
function implyStart(stages: Change['stages'], { phase, askedAt }: StageEntry, time: number): number {
  if (phase === 'start' || typeof askedAt !== 'number') return time;
  return Math.min(time, Math.max(askedAt, ...Object.values(stages).map(({ endedAt = 0 }) => endedAt)));
}

function endStage(stage: Stage, record: StageRecord, time: number): StageRecord {
  const recorded = !needsContent(stage) || Boolean(record.content);
  const spentMs = record.spentMs + Math.max(0, time - (record.startedAt ?? time));
  const isDone = stage === 'checks' ? record.hasPassed : recorded;
  return { ...record, status: isDone ? 'done' : 'pending', recorded, endedAt: time, spentMs };
}
