import { inspectMigrations } from '../migrations/inspect.ts';
import type { Project } from '../project/project.ts';
import { inspectSecrets } from '../secrets/inspect.ts';
import type { Change } from '../stages/change.ts';
import { inspectIgnoredImports } from './findings/ignored-imports.ts';
import { inspectProtectedFiles } from './findings/protected-files.ts';
import type { ChangedFile, VerdictItem } from './verdict.ts';
import { inspectWeakening } from './weakened/inspect.ts';

/** Texts are read when first asked for. One is absent where the file does not exist, is binary or is very large. */
export type InspectedFile = ChangedFile & {
  /** An earlier turn changed it, and no verdict has cleared it since. */
  readonly carried: boolean;
  /** For a renamed file, the text under its old name. */
  readBefore(): Promise<string | undefined>;
  readAfter(): Promise<string | undefined>;
};

export type InspectedChange = {
  readonly project: Project;
  readonly files: readonly InspectedFile[];
  /** The open change, with its stages and its review. */
  readonly change?: Change;
  /** Absent for a person's own `paqad verify`, and in CI. */
  readonly sessionKey?: string;
  /** There are no approvals, waivers or ledger to consult. */
  readonly isCi: boolean;
};

/**
 * Gives nothing when there was nothing to look at; one that throws makes the verdict Inconclusive. A failure that names
 * its `files` stays `fixable` only if this session caused it in this turn, for which the inspection may run twice.
 */
export type Inspection = (change: InspectedChange) => readonly VerdictItem[] | Promise<readonly VerdictItem[]>;

export const INSPECTIONS: Readonly<Record<string, Inspection>> = {
  'protected files': inspectProtectedFiles,
  'weakened checks': inspectWeakening,
  'ignored files': inspectIgnoredImports,
  secrets: inspectSecrets,
  migrations: inspectMigrations,
};
