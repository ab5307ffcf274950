/**
 * Runs `work` one at a time, and lets all who ask meanwhile share the next run, so that a backlog of journal rows starts
 * it once or twice. Each call resolves after a run that began after it.
 */
export function shareRuns(work: () => Promise<void>): () => Promise<void> {
  let latest: Promise<void> = Promise.resolve();
  let isQueued = false;
  const start = (): Promise<void> => {
    isQueued = false;
    return work();
  };
  return () => {
    if (!isQueued) latest = latest.then(start, start);
    isQueued = true;
    return latest;
  };
}
