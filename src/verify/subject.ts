import type { Sandbox } from '../hosts/sandbox.ts';
import type { LedgerAuthor } from '../ledger/ledger.ts';
import type { Project } from '../project/project.ts';
import type { SnapshotId } from '../snapshots/snapshot.ts';
import { isArtefact } from '../checks/watch-tree.ts';
import { isSourcePath } from '../stages/source-path.ts';
import type { ChangedFile, OpenFile, VerdictItem } from './verdict.ts';

/** What a verdict is about. */
export type Subject = {
  readonly project: Project;
  /** Only the run for a `turn` is started by paqad itself, so only its results are kept. */
  readonly mode: 'turn' | 'command' | 'ci';
  readonly author?: LedgerAuthor;
  readonly tree?: SnapshotId;
  readonly before?: SnapshotId;
  readonly files: readonly ChangedFile[];
  readonly carried: readonly OpenFile[];
  readonly changeId?: string;
  /** Findings that were made on the way here. */
  readonly notes: readonly VerdictItem[];
  readonly sandbox?: Sandbox;
  readonly isRerun?: boolean;
};

/** The source that needs this session's stages: from this turn, and from its earlier ones that are still open. */
export function listOwnSource({
  files,
  carried,
  author,
}: Pick<Subject, 'files' | 'carried' | 'author'>): ChangedFile[] {
  const paths = new Set(files.map(({ path }) => path));
  const earlier = carried.filter(({ path, session }) => session === author?.key && !paths.has(path));
  return [...files, ...earlier].filter(
    ({ path, renamedFrom = path }) => (isSourcePath(path) || isSourcePath(renamedFrom)) && !isArtefact(path),
  );
}
