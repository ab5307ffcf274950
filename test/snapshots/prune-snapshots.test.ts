import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findCheckout } from '../../src/project/checkout.ts';
import { pruneSnapshots } from '../../src/snapshots/prune-snapshots.ts';
import { readFileAt } from '../../src/snapshots/read-contents.ts';
import { locateStore } from '../../src/snapshots/store.ts';
import { takeSnapshot } from '../../src/snapshots/take-snapshot.ts';
import { run } from '../support/index.ts';
import { enterWorld, FILES, readTurn, startWork } from './scene.ts';

function passDays(folder: string, days: number): void {
  for (const path of [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)))]) {
    const time = new Date(statSync(path).mtimeMs - days * 86_400_000);
    // The index is known by its time stamp.
    if (!path.endsWith('/index')) utimesSync(path, time, time);
  }
}

test.each([
  ['age', { snapshot_days: 3, snapshot_max_mb: 1000 }, [false, false, true, true]],
  ['size', { snapshot_days: 30, snapshot_max_mb: 4 }, [false, true, true, true]],
  ['size, but never the latest', { snapshot_days: 30, snapshot_max_mb: 1 }, [false, false, false, true]],
])('snapshots are pruned by %s', async (_name, settings, expected) => {
  const project = enterWorld().project('shop', FILES);
  const checkout = findCheckout(project.root);
  const snapshots: string[] = [];
  for (let day = 0; day < 4; day++) {
    writeFileSync(project.path('data.bin'), randomBytes(2 ** 20));
    snapshots.push(await takeSnapshot(checkout));
    passDays(locateStore(checkout).folder, 1.1);
  }
  await pruneSnapshots(settings);
  const isKept = (snapshot: string) => readFileAt(checkout, snapshot, 'data.bin').then(Boolean, () => false);
  expect(await Promise.all(snapshots.map(isKept))).toEqual(expected);
  expect(await takeSnapshot(checkout)).toBe(snapshots[3]);
});

test('an unused store goes altogether, and a session that resumes afterwards is not taken to have changed nothing', async () => {
  const { project, session } = await startWork();
  await session.perform(run('echo new > src/cart.ts'));
  const { folder } = locateStore(findCheckout(project.root));
  passDays(folder, 8);
  utimesSync(join(folder, 'index'), 0, 0);
  await pruneSnapshots({ snapshot_days: 7, snapshot_max_mb: 1000 });
  expect(existsSync(folder)).toBe(false);
  expect((await readTurn(session)).failure).toContain('pruned');
});
