import { errorMessage } from '../text/format.ts';
import { copyFile } from './copies.ts';
import { diffTrees } from './diff-snapshots.ts';
import { importCopies } from './import-copies.ts';
import { describeChange, isSameVersion, type FileChange } from './snapshot.ts';
import type { Span } from './spans.ts';
import { toProjectPath, type Store } from './store.ts';
import type { Sighting } from './track.ts';

/** What changed during a span, whoever changed it. */
export type SpanChanges = { readonly span: Span; readonly changes: readonly FileChange[]; readonly failure?: string };

/** A span that has not ended is read up to `now`. */
export async function readSpans(store: Store, spans: readonly Span[], now: Sighting): Promise<SpanChanges[]> {
  const ended = spans.map((span) => {
    const to = span.to ?? { ...now, copies: span.from.copies?.map(({ path }) => copyFile(store, path)) };
    return { span, from: span.from, to };
  });
  const copies = ended.flatMap(({ from, to }) => [...(from.copies ?? []), ...(to.copies ?? [])]);
  const toVersion = await importCopies(store, copies);
  const results: SpanChanges[] = [];
  for (const { span, from, to } of ended) {
    const failure = from.failure ?? to.failure;
    if (from.snapshot && to.snapshot) {
      try {
        results.push({ span, changes: await diffTrees(store, from.snapshot, to.snapshot), failure });
      } catch (error) {
        results.push({ span, changes: [], failure: `an earlier snapshot is gone (${errorMessage(error)})` });
      }
      continue;
    }
    const changes = (from.copies ?? []).flatMap((copy) => {
      const later = to.copies?.find(({ path }) => path === copy.path);
      const [before, after] = [toVersion(copy), toVersion(later)];
      return !later || isSameVersion(before, after)
        ? []
        : describeChange(toProjectPath(store, copy.path), before, after);
    });
    results.push({ span, changes, failure });
  }
  return results;
}
