import type { ReviewReport } from './review-report.ts';
import type { ChangeSize, Lane, Stage } from './stage.ts';

export type StageSource = 'command' | 'marker' | 'plan' | 'helper' | 'edit' | 'verdict';

export type StageEntry = {
  readonly type: 'stage';
  readonly stage: Stage;
  readonly phase: 'start' | 'end';
  readonly source: StageSource;
  readonly content?: string;
  readonly artifacts?: readonly string[];
  readonly report?: ReviewReport;
  /** ISO 8601. When it happened, if that was before it was recorded. */
  readonly happenedAt?: string;
  /** For an end with no start: when the person made the request, in milliseconds since 1970. */
  readonly askedAt?: number;
};

export type ChangeDetails = { readonly title?: string; readonly issue?: string; readonly lane?: Lane };

/** The ledger rows from which a change is read. */
export type ChangeEntry = { readonly change: string; readonly summary: string } & (
  | StageEntry
  | ({ readonly type: 'change-open' | 'change-update' } & ChangeDetails)
  /** A `total` replaces the sizes before it; any other adds to them. */
  | ({ readonly type: 'change-size'; readonly total?: boolean } & ChangeSize)
  | { readonly type: 'change-close' }
);
