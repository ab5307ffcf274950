import type { Project } from '../project/project.ts';
import { listUncommitted } from '../snapshots/commits.ts';
import { readNamedFiles } from '../snapshots/named-files.ts';
import { describeChange, isSameVersion, type FileChange, type SnapshotId } from '../snapshots/snapshot.ts';
import { locateStore } from '../snapshots/store.ts';
import { findVersions } from '../snapshots/trees.ts';
import { listVerdicts } from './records.ts';
import { decideWord, isRunning, SAFE, type OpenFile, type Verdict } from './verdict.ts';

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * The files of this checkout's verdicts that were not Safe to merge. The next verdict covers them too, or a skipped
 * test would be forgotten as soon as a turn changed something else.
 */
export function listOpenFiles({ root, settings }: Project, sessionKey: string | undefined): OpenFile[] {
  const verdicts = listVerdicts(root);
  const isClear = (verdict: Verdict): boolean => !isRunning(verdict) && decideWord(verdict.items) === SAFE;
  const cleared = verdicts.findLastIndex(isClear);
  const open = verdicts
    // Another session's pass says nothing of this one's stages.
    .filter((verdict, at) => !isClear(verdict) && (at > cleared || verdict.session.key === sessionKey))
    .flatMap(({ files, carried, session, startedAt, acceptedAt, waived, carriedOver }) => {
      const repeats = carriedOver && session.key === sessionKey;
      const own = repeats ? [] : files.map((file) => ({ ...file, session: session.key, at: startedAt }));
      return [...carried, ...own].map((file: OpenFile) => (acceptedAt || waived ? { ...file, settled: true } : file));
    })
    .filter(({ at }) => Date.now() - at < settings.snapshot_days * DAY_MS)
    .sort((first, second) => first.at - second.at);

  const byPath = new Map<string, OpenFile>();
  for (const file of open) {
    const first = byPath.get(file.path);
    if (!first) byPath.set(file.path, file);
    else {
      const settled = file.at === first.at ? first.settled || file.settled : file.settled;
      const { at, session } = file;
      byPath.set(file.path, { ...first, at, settled, session: session === sessionKey ? session : first.session });
    }
  }
  return [...byPath.values()];
}

/** Without those that are back as they were, and those that a person has settled and that are committed. */
export async function updateOpenFiles(
  project: Project,
  tree: SnapshotId | undefined,
  files: readonly OpenFile[],
): Promise<OpenFile[]> {
  const present = await updateVersions(project, tree, files);
  if (present.length === 0) return [];
  const dirty = new Set(tree === undefined ? [] : (await listUncommitted(project, tree)).map(({ path }) => path));
  return present
    .map((file) => ({ ...file, uncommitted: tree === undefined || dirty.has(file.path) }))
    .filter(({ path, settled }) => !settled || dirty.has(path));
}

/** Each change as it stands in `tree`, or outside git on disk. */
export async function updateVersions<File extends FileChange>(
  project: Project,
  tree: SnapshotId | undefined,
  files: readonly File[],
): Promise<File[]> {
  if (files.length === 0) return [];
  const [store, paths] = [locateStore(project), files.map(({ path }) => path)];
  const versions = await (tree === undefined ? readNamedFiles(store, paths) : findVersions(store, tree, paths));
  return files.flatMap((file) => {
    const after = versions.get(file.path);
    if (file.renamedFrom !== undefined && after) return { ...file, after };
    return isSameVersion(file.before, after) ? [] : { ...file, ...describeChange(file.path, file.before, after) };
  });
}
