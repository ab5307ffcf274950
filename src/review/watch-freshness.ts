import { join } from 'node:path';
import { findCheckout } from '../project/checkout.ts';
import { statIfExists } from '../state/files.ts';
import { checkFreshness, stampFiles } from '../verify/freshness.ts';
import { isRunning, SAFE, type Verdict } from '../verify/verdict.ts';

/** A verdict given this recently has just looked at the files itself. */
const JUST_GIVEN_MS = 2000;
const STAMPED_FILES = 20;
const LEAST_REST_MS = 20_000;
/** A comparison that nothing prompted rests this many times as long as it took, which keeps it to 0.1% of a core. */
const REST_FACTOR = 1000;
/** The same for comparisons that a busy agent prompts. */
const BUSY_FACTOR = 5;

type Look = { readonly at: number; readonly tookMs: number; readonly stamp: string };

export type FreshnessWatch = {
  /** Whether the verdict has been seen to match the files since it came into sight. */
  readonly isConfirmed: (verdict: Verdict) => boolean;
  /** Resolves after a comparison that began after this call. */
  check(verdict: Verdict): Promise<void>;
  /** Something may have been written. The next `patrol` looks. */
  suspect(verdict: Verdict): void;
  /** Checks those of the verdicts on screen that are due. */
  patrol(verdicts: readonly Verdict[]): Promise<void>;
};

/** A comparison takes a snapshot, so they run one at a time, and only for a reason. */
export function watchFreshness(onChange: () => void): FreshnessWatch {
  const looks = new Map<string, Look>();
  const suspects = new Set<string>();
  let queue: Promise<unknown> = Promise.resolve();
  let isPatrolling = false;

  async function compare(verdict: Verdict): Promise<void> {
    if (isRunning(verdict)) return;
    const [startedAt, stamp] = [Date.now(), stampVerdict(verdict)];
    suspects.delete(verdict.id);
    await checkFreshness(verdict);
    looks.set(verdict.id, { at: Date.now(), tookMs: Date.now() - startedAt, stamp });
    onChange();
  }

  function check(verdict: Verdict): Promise<void> {
    const done = queue.then(() => compare(verdict));
    queue = done.catch(() => {});
    return done;
  }

  function isDue(verdict: Verdict, greenCount: number): boolean {
    const look = looks.get(verdict.id);
    if (isRunning(verdict) || verdict.stale !== undefined) return false;
    if (!look) return verdict.word === SAFE || suspects.has(verdict.id);
    const rested = Date.now() - look.at;
    if (rested < look.tookMs * BUSY_FACTOR) return false;
    if (suspects.has(verdict.id)) return true;
    if (verdict.word !== SAFE) return false;
    return (
      rested > Math.max(LEAST_REST_MS, look.tookMs * REST_FACTOR * greenCount) || look.stamp !== stampVerdict(verdict)
    );
  }

  return {
    isConfirmed: ({ id, finishedAt = 0 }) => looks.has(id) || Date.now() - finishedAt < JUST_GIVEN_MS,
    check,
    suspect: ({ id }) => suspects.add(id),
    async patrol(verdicts) {
      const unwatched = [...looks.keys()].filter((id) => !verdicts.some((verdict) => verdict.id === id));
      for (const id of unwatched) looks.delete(id);
      if (unwatched.length > 0) return onChange();
      if (isPatrolling) return;
      const greenCount = verdicts.filter(({ word }) => word === SAFE).length;
      const due = verdicts.filter((verdict) => isDue(verdict, greenCount));
      if (due.length === 0) return;
      isPatrolling = true;
      await Promise.all(due.map(check)).finally(() => (isPatrolling = false));
    },
  };
}

const gitFolders = new Map<string, string | undefined>();

/** Changes with the likeliest causes, a commit or an edit to a file under review, and starts no process. */
function stampVerdict({ root, files }: Verdict): string {
  if (!gitFolders.has(root)) gitFolders.set(root, findCheckout(root).git?.gitDir);
  const gitDir = gitFolders.get(root);
  const reflog = gitDir === undefined ? undefined : statIfExists(join(gitDir, 'logs/HEAD'));
  return `${reflog?.size} ${statIfExists(root)?.mtimeMs} ${stampFiles(root, files.slice(0, STAMPED_FILES))}`;
}
