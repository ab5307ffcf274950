import { execFileSync } from 'node:child_process';
import { findCheckout } from '../../src/project/checkout.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import { diffSnapshots } from '../../src/snapshots/diff-snapshots.ts';
import { saveChange } from '../../src/snapshots/saved-change.ts';
import { takeSnapshot } from '../../src/snapshots/take-snapshot.ts';
import { uniqueId } from '../../src/text/short-hash.ts';
import { saveVerdict } from '../../src/verify/records.ts';
import { decideWord, type Verdict, type VerdictItem } from '../../src/verify/verdict.ts';
import type { Files } from './folder.ts';
import type { Project } from './project.ts';
import type { FakeSession } from './sessions/fake-session.ts';

export const PASSED: VerdictItem = {
  kind: 'check',
  name: 'test',
  status: 'pass',
  command: 'npm test',
  durationMs: 1200,
};
export const FAILED: VerdictItem = { ...PASSED, status: 'fail', cause: 'exit code 1', output: 'expected 3, got 4' };

type Author = Pick<FakeSession, 'project' | 'host' | 'id'>;

/** Writes the files, and stores a verdict on that change with real snapshots and results of the caller's choosing. */
export function storeVerdict(author: Author, changes: Files, fields: Partial<Verdict> = {}): Promise<Verdict> {
  const { project, host, id } = author;
  return inHome(project, async () => {
    const { root } = project;
    const checkout = findCheckout(root);
    const before = await takeSnapshot(checkout);
    project.write(changes);
    const tree = await takeSnapshot(checkout);
    const changed = await diffSnapshots(checkout, before, tree);
    const files = changed.map((file) => ({ ...file, blame: 'session', uncommitted: true }) as const);
    const key = sessionKey(host, id);
    const { items = [PASSED] } = fields;
    const verdict: Verdict = {
      id: uniqueId(),
      word: decideWord(items),
      root,
      session: { key, host, root, project: checkout.name, enforcement: 'full' },
      tree,
      before,
      head: execFileSync('git', ['rev-parse', 'HEAD'], { cwd: root, encoding: 'utf8' }).trim(),
      ref: saveChange(checkout, { kind: 'turn', label: 'the turn', sessionKey: key, files, before }),
      files,
      carried: [],
      message: 'The totals now include **tax**.',
      items,
      startedAt: Date.now(),
      finishedAt: Date.now(),
      ...fields,
    };
    saveVerdict(verdict);
    return verdict;
  });
}

/** Runs paqad's own code in this process as the world's user. */
export async function inHome<Result>({ world }: Project, work: () => Result | Promise<Result>): Promise<Result> {
  const { HOME } = process.env;
  process.env.HOME = world.home.root;
  try {
    return await work();
  } finally {
    process.env.HOME = HOME;
  }
}
