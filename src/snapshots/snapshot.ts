/** Names one exact state of a working tree. Two states are identical when their ids are equal. */
export type SnapshotId = string;

export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** A larger file is recognised, but its content is not kept. */
export const MAX_KEPT_MB = 20;
export const MAX_KEPT_BYTES = MAX_KEPT_MB * 2 ** 20;

/** One state of one file. `readContents` gives its bytes. */
export type FileVersion = {
  /** As git writes it: `100644`, `100755`, or `120000` for a link. */
  readonly mode: string;
  readonly oid: string;
  /** The permission bits, which git's mode does not tell. */
  readonly permissions?: number;
};

export type FileChange = {
  /** From the project's root, with forward slashes. A file elsewhere in the repository starts with `../`. */
  readonly path: string;
  readonly status: 'added' | 'changed' | 'deleted' | 'renamed';
  readonly renamedFrom?: string;
  readonly before?: FileVersion;
  readonly after?: FileVersion;
};

export type Blame =
  | { readonly blame: 'session'; readonly cause?: undefined }
  /** `cause` completes "It is unclear who changed this file: ...". */
  | { readonly blame: 'unclear'; readonly cause: string };

export type BlamedChange = FileChange & Blame;

export function describeChange(path: string, before?: FileVersion, after?: FileVersion): FileChange {
  return { path, status: before ? (after ? 'changed' : 'deleted') : 'added', before, after };
}

/** Two missing files are the same, too. */
export function isSameVersion(first: FileVersion | undefined, second: FileVersion | undefined): boolean {
  return first?.oid === second?.oid && first?.mode === second?.mode;
}

export function toGitMode(stats: { mode: number; isSymbolicLink(): boolean }): string {
  if (stats.isSymbolicLink()) return LINK_MODE;
  return stats.mode & 0o100 ? '100755' : '100644';
}
