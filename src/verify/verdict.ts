import type { SessionRef } from '../sessions/session-ref.ts';
import type { ChangeRef } from '../snapshots/saved-change.ts';
import type { FileChange, SnapshotId } from '../snapshots/snapshot.ts';
import type { ChangedFile } from '../snapshots/turn-change.ts';

export type { ChangedFile };

export const SAFE = 'Safe to merge';
export const ATTENTION = 'Needs your attention';
export const INCONCLUSIVE = 'Inconclusive';

export type VerdictWord = typeof SAFE | typeof ATTENTION | typeof INCONCLUSIVE;

export const VERDICT_TONES = { [SAFE]: 'good', [ATTENTION]: 'bad', [INCONCLUSIVE]: 'attention' } as const;

/** The finding that says why the list of changed files may be incomplete. */
export const CHANGED_FILES = 'changed files';

/** The finding that says what the session still had under way. */
export const OPEN_WORK = 'unfinished work';

/** The finding that says how HEAD differs from what was checked. */
export const COMMIT = 'commit';

/** A `warn` is shown, and changes no verdict. */
export type ItemStatus = 'queued' | 'running' | 'pass' | 'fail' | 'inconclusive' | 'warn';

/** One of the project's commands, or one thing that paqad looked at itself. Its texts have their secrets masked. */
export type VerdictItem = {
  readonly kind: 'check' | 'finding';
  readonly name: string;
  readonly status: ItemStatus;
  /** One line. */
  readonly cause?: string;
  /** Bounded: what a check printed, or a finding's details. */
  readonly output?: string;
  readonly command?: string;
  /** The files that a finding is about, from the root. */
  readonly files?: readonly string[];
  readonly startedAt?: number;
  readonly durationMs?: number;
  /** The result comes from another run on an identical tree. */
  readonly reused?: boolean;
  /** Where a failure comes from: this turn, before it, or that cannot be told. */
  readonly origin?: 'turn' | 'before' | 'unknown';
  /** This session caused the failure and can fix it, so it may be sent back for it. */
  readonly fixable?: boolean;
  /** A person waived the gate that stands for this condition. */
  readonly waived?: boolean;
};

/** A file that no verdict has cleared yet. Its `before` is the version from before it was first changed. */
export type OpenFile = ChangedFile & {
  readonly session: string;
  readonly at: number;
  /** A person has accepted or waived a verdict that covered it. */
  readonly settled?: boolean;
};

/** What happens to a verdict after it is given. Times are milliseconds since 1970. */
export type VerdictMarks = {
  readonly sentBackAt?: number;
  readonly acceptedAt?: number;
  readonly waived?: { readonly at: number; readonly why: string };
  /** Why the verdict no longer describes the checkout. */
  readonly stale?: string;
  /** Its turn was sent back or unfinished, so the session's next verdict covers the same change. */
  readonly carriedOver?: boolean;
  /** When its findings were last compared with the ledger, and its files with HEAD. */
  readonly refreshedAt?: number;
  readonly commitCheckedAt?: number;
};

export type Verdict = VerdictMarks & {
  /** New for each run. */
  readonly id: string;
  /** Never Safe to merge while it runs, or once it is waived or stale. */
  readonly word: VerdictWord;
  readonly root: string;
  readonly session: SessionRef;
  /** The exact state that was judged. Absent outside git. */
  readonly tree?: SnapshotId;
  /** That tree without the turn's change. */
  readonly before?: SnapshotId;
  /** Stands in for the tree outside git. */
  readonly stamp?: string;
  readonly head?: string;
  readonly branch?: string;
  /** For `readChangeDiffs` and undo. Absent when a fix has taken the whole change back. */
  readonly ref?: ChangeRef;
  /** The change whose stages were checked, and the source files that the session has changed for it in all its turns. */
  readonly work?: { readonly id: string; readonly files: readonly FileChange[] };
  readonly files: readonly ChangedFile[];
  /** What earlier verdicts in this checkout left open, and this one therefore covers as well. */
  readonly carried: readonly OpenFile[];
  /** The agent's closing message. */
  readonly message: string;
  readonly items: readonly VerdictItem[];
  readonly startedAt: number;
  /** Absent while it runs. */
  readonly finishedAt?: number;
  /** The only process that may write its results. */
  readonly runnerPid?: number;
  /** A person asked for this run, so no earlier result is reused. */
  readonly isRerun?: boolean;
};

/** Any failure needs attention. Safe to merge takes a check that really passed, and nothing left in doubt. */
export function decideWord(
  items: readonly VerdictItem[],
  marks: Pick<VerdictMarks, 'waived' | 'stale'> = {},
): VerdictWord {
  if (items.some(({ status }) => status === 'fail')) return ATTENTION;
  const hasPassed = items.some(({ kind, status }) => kind === 'check' && status === 'pass');
  const isClear = items.every(({ status, waived }) => !waived && (status === 'pass' || status === 'warn'));
  return hasPassed && isClear && !marks.waived && marks.stale === undefined ? SAFE : INCONCLUSIVE;
}

export function isRunning({ finishedAt }: Verdict): boolean {
  return finishedAt === undefined;
}

export function isPending({ status }: VerdictItem): boolean {
  return status === 'queued' || status === 'running';
}

/** The failures for which paqad itself sends an agent back. */
export function listFixable(items: readonly VerdictItem[]): VerdictItem[] {
  return items.filter(({ status, fixable, waived }) => status === 'fail' && fixable && !waived);
}

export function describeFinding(
  name: string,
  status: ItemStatus,
  cause?: string,
  details: Partial<VerdictItem> = {},
): VerdictItem {
  return { kind: 'finding', name, status, cause, ...details };
}
