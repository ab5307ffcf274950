import { spawnSync } from 'node:child_process';
import { findCheckout } from '../../src/project/checkout.ts';
import { sessionKey } from '../../src/sessions/session-ref.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { takeSnapshot } from '../../src/snapshots/take-snapshot.ts';
import { readTurnChange } from '../../src/snapshots/turn-change.ts';
import { replace, run } from '../support/actions.ts';
import { clearGates } from '../support/cleared.ts';
import { toHostCall } from '../support/host-calls.ts';
import type { Project } from '../support/project.ts';
import { startSession, type FakeSession } from '../support/sessions/fake-session.ts';
import { DIALECTS, type Fields } from '../support/sessions/payloads.ts';
import type { World } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';
import { timeCommand } from './time-command.ts';

const HOST = 'claude-code';
const FILE = 'src/0/0/0.ts';
const EDIT = replace(FILE, 'export', 'export ');

/** All in a repository of 50,000 files. A snapshot is timed inside this process, as `git status` has no Node to start. */
export const snapshotCases: BenchCase[] = [
  againstStatus('snapshots unchanged tree', 2, (project) => time(() => takeSnapshot(findCheckout(project.root)))),
  againstStatus('snapshots one file changed', 2, (project) => {
    project.write({ [FILE]: `export const at = ${performance.now()};\n` });
    return time(() => takeSnapshot(findCheckout(project.root)));
  }),
  againstStatus("snapshots a turn's change", 4, async (project, session) => {
    await session.perform(EDIT);
    return time(() => readTurnChange(findCheckout(project.root), sessionKey(HOST, session.id)));
  }),
  againstEmptyScript('snapshots end of a read-only turn', async (session) => {
    await session.perform(run(`git log -1 && cat ${FILE}`));
    return timeEvent(session, DIALECTS[HOST].stop('Read it.', 'Read it.'));
  }),
  againstEmptyScript('snapshots before an edit', (session) => timeEdit(session).then(([before]) => before)),
  againstEmptyScript('snapshots after an edit', (session) => timeEdit(session).then(([, after]) => after)),
];

export function againstStatus(
  name: string,
  target: number,
  measure: (project: Project, session: FakeSession) => Promise<number>,
): BenchCase {
  return {
    name,
    target,
    async prepare(world) {
      const session = await startLargeProject(world);
      const { HOME } = process.env;
      process.env.HOME = world.home.root;
      world.onClose(() => (process.env.HOME = HOME));
      const options = { cwd: session.project.root, env: world.env() };
      return {
        subject: () => measure(session.project, session),
        baseline: () => time(() => spawnSync('git', ['status'], options)),
      };
    },
  };
}

export function againstEmptyScript(name: string, measure: (session: FakeSession) => Promise<number>): BenchCase {
  return {
    name,
    target: 1.3,
    async prepare(world) {
      const session = await startLargeProject(world);
      world.write({ 'empty.cjs': '' });
      const baseline = timeCommand(`exec "${process.execPath}" "${world.path('empty.cjs')}"`, '{}', session.project);
      return { subject: () => measure(session), baseline };
    },
  };
}

async function startLargeProject(world: World): Promise<FakeSession> {
  const project = world.project('large', {
    '.paqad/framework-path.txt': '~/.local/state/paqad/framework\n',
    '.paqad/.gitignore': 'ledger/\n',
  });
  const names = Array.from({ length: 50_000 }, (_, n) => `src/${n % 50}/${Math.floor(n / 50) % 50}/${n}.ts`);
  project.write(Object.fromEntries(names.map((name, n) => [name, `export const price = ${n % 1000};\n`.repeat(20)])));
  project.git('add', '--all');
  project.git('-c', 'gc.auto=0', 'commit', '--quiet', '--message', 'Add files');
  await world.paqad(['install', '--providers', HOST]);
  const session = await startSession(project, HOST);
  await clearGates(session);
  return session;
}

async function timeEdit(session: FakeSession): Promise<[before: number, after: number]> {
  const call = { ...toHostCall(HOST, EDIT, session.project), id: `call_${performance.now()}` };
  return [
    await timeEvent(session, DIALECTS[HOST].beforeTool(call)),
    await timeEvent(session, DIALECTS[HOST].afterTool(call, '', false)),
  ];
}

export function timeEvent({ id, project, transcriptPath }: FakeSession, fields: Fields): ReturnType<Timing> {
  const origin = { session_id: id, cwd: project.root, transcript_path: transcriptPath };
  const input = JSON.stringify({ ...origin, ...DIALECTS[HOST].common('turn_1'), ...fields });
  return timeCommand(buildHookTable(HOST).get(String(fields.hook_event_name))!.command, input, project)();
}

async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
