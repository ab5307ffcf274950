import { pathInside, type Checkout } from '../project/checkout.ts';
import { attributeSpans } from './attribute.ts';
import type { Touch } from './blame.ts';
import { listUncommitted } from './commits.ts';
import { lstatIfExists } from './copies.ts';
import { askRepository, splitOutput } from './git.ts';
import { measureBlobs } from './read-contents.ts';
import { sightTree } from './sight-tree.ts';
import { isSameVersion, type FileChange } from './snapshot.ts';
import { listSpans } from './spans.ts';
import { locateStore, toAbsolutePath, toTreePath } from './store.ts';
import { readTrack } from './track.ts';

/** A guard asks about file after file, and one hook run has one object for each checkout. */
const known = new WeakMap<Checkout, Map<string, Promise<Set<string>>>>();

/** Whether all that is uncommitted in a file, given by its absolute path, is this session's own work and is in a snapshot. */
export async function isRecoverable(checkout: Checkout, sessionKey: string, path: string): Promise<boolean> {
  const bySession = known.get(checkout) ?? new Map<string, Promise<Set<string>>>();
  // In doubt, nothing is.
  const paths = bySession.get(sessionKey) ?? listRecoverable(checkout, sessionKey).catch(() => new Set<string>());
  known.set(checkout, bySession.set(sessionKey, paths));
  return (await paths).has(pathInside(locateStore(checkout).top, path) ?? '');
}

async function listRecoverable(checkout: Checkout, sessionKey: string): Promise<Set<string>> {
  const store = locateStore(checkout);
  const spans = listSpans(readTrack(store, sessionKey), true);
  const now = spans.length > 0 ? await sightTree(checkout) : undefined;
  if (!now?.snapshot) return new Set();
  const [{ touches }, uncommitted, staged] = await Promise.all([
    attributeSpans(store, sessionKey, spans, now),
    listUncommitted(checkout, now.snapshot),
    askRepository(store.top, ['ls-files', '-z', '--stage']),
  ]);
  const stagedIds = new Map(
    splitOutput(staged).map((entry) => [
      entry.slice(entry.indexOf('\t') + 1),
      / (\w+) 0\t/.exec(entry)?.[1] ?? 'conflict',
    ]),
  );
  const kept = await measureBlobs(
    store,
    uncommitted.map(({ after }) => after),
  );
  const recoverable = uncommitted.filter((change) => {
    const steps = traceToCommit(change, touches.get(change.path) ?? []);
    if (!steps || (change.after && !kept.has(change.after.oid))) return false;
    // A file that is older than the call that "added" it was moved there, or was ignored until then.
    const bornAt = lstatIfExists(toAbsolutePath(store, change.path))?.birthtimeMs || Infinity;
    if (!change.before && bornAt < (steps.at(-1)?.span.from.at ?? 0)) return false;
    const stagedId = stagedIds.get(toTreePath(store, change.path));
    return [undefined, change.before?.oid, ...steps.map(({ after }) => after?.oid)].includes(stagedId);
  });
  return new Set(recoverable.map(({ path }) => toTreePath(store, path)));
}

/** The session's own steps that lead from the committed file to the present one, last first. Nothing if they do not. */
function traceToCommit({ before, after }: FileChange, touches: readonly Touch[]): Touch[] | undefined {
  const steps: Touch[] = [];
  let version = after;
  for (const touch of touches.toReversed()) {
    if (touch.doubt !== undefined || !isSameVersion(touch.after, version)) continue;
    steps.push(touch);
    version = touch.before;
    if (isSameVersion(version, before)) return steps;
  }
  return undefined;
}
