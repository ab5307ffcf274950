import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { shareRuns } from '../../src/dashboard/sources/share-runs.ts';

test('those who ask during a run share one more, even when that run fails', async () => {
  const runs: { resolve: () => void; reject: (error: Error) => void }[] = [];
  const ask = shareRuns(() => new Promise((resolve, reject) => runs.push({ resolve, reject })));
  const first = ask();
  await nextTurn();
  const later = [ask(), ask(), ask()];
  await nextTurn();
  expect(runs).toHaveLength(1);

  runs[0]!.reject(new Error('git failed'));
  await expect(first).rejects.toThrow('git failed');
  await nextTurn();
  runs[1]!.resolve();
  await Promise.all(later);
  expect(runs).toHaveLength(2);
});
