import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { clearGates } from '../support/cleared.ts';
import { openDashboard } from '../support/dashboard.ts';
import { startSession } from '../support/sessions/fake-session.ts';
import { storeVerdict } from '../support/stored-verdicts.ts';
import { waitUntil } from '../support/wait-until.ts';
import type { World } from '../support/world.ts';
import { appendRows, composeTurns, nameSession } from './history.ts';
import { openShop } from './shop.ts';

export type Reading = { readonly label: string; readonly value: number; readonly target: number };

/** A measurement that needs no baseline. */
export type ResourceCase = { readonly name: string; readonly measure: (world: World) => Promise<Reading[]> };

/** V8 collects the garbage of the start-up in this time. */
const SETTLE_MS = 20_000;
const REST_MS = 30_000;
const CLOCK_TICK_MS = 10;
const ROWS_PER_BURST = 20;
const BURST_GAP_MS = 10;

/** On SIGUSR2, writes down the heap that survives a collection. */
const HEAP_PROBE = `process.on('SIGUSR2', () => {
  gc();
  require('node:fs').appendFileSync(__dirname + '/heap.txt', process.memoryUsage().heapUsed + '\\n');
});`;

/** These read Linux's /proc. */
export const resourceCases: ResourceCase[] =
  process.platform === 'linux'
    ? [
        { name: 'dashboard at rest, 5 sessions', measure: (world) => measureRest(world, 5) },
        { name: 'dashboard at rest, 50 sessions', measure: (world) => measureRest(world, 50) },
        { name: 'dashboard after 50,000 events', measure: measureMemory },
      ]
    : [];

/** Idle sessions with open changes in five onboarded projects, and a green verdict on screen. */
async function measureRest(world: World, sessions: number): Promise<Reading[]> {
  const projects = ['shop', 'api', 'docs', 'app', 'web'];
  const agents = [];
  for (const name of projects) {
    const project = await openShop(world, name);
    for (let n = 0; n < sessions / projects.length; n++) {
      const agent = await startSession(project);
      await clearGates(agent);
      await agent.stop();
      agents.push(agent);
    }
  }
  await storeVerdict(agents[0]!, { 'src/cart.ts': 'export const price = 2;\n' });
  const dashboard = await openDashboard(agents[0]!.project);
  await dashboard.waitFor('Safe to merge', `${sessions} sessions`);
  await sleep(SETTLE_MS);
  const before = readCpuMs(dashboard.pid);
  await sleep(REST_MS);
  return [{ label: '% of a core', value: ((readCpuMs(dashboard.pid) - before) / REST_MS) * 100, target: 0.5 }];
}

async function measureMemory(world: World): Promise<Reading[]> {
  const project = await openShop(world);
  world.write({ 'probe.cjs': HEAP_PROBE, 'heap.txt': '' });
  const env = { NODE_OPTIONS: `--expose-gc --require "${world.path('probe.cjs')}"` };
  const dashboard = await openDashboard(project, { env });
  const sessions = Array.from({ length: 8 }, (_, n) => nameSession(project, `busy-${n}`, process.pid));
  const play = async (events: number): Promise<void> => {
    for (let burst = 0; burst < events / ROWS_PER_BURST; burst++) {
      appendRows(project, sessions[burst % sessions.length]!, composeTurns(ROWS_PER_BURST));
      await sleep(BURST_GAP_MS);
    }
    appendRows(project, sessions[0]!, [
      { type: 'note', topic: 'bench', word: 'end', tone: 'dim', summary: `of ${events}` },
    ]);
    await dashboard.waitFor(`of ${events}`);
  };
  const readHeapMb = async (): Promise<number> => {
    world.write({ 'heap.txt': '' });
    process.kill(dashboard.pid, 'SIGUSR2');
    await waitUntil(
      () => world.read('heap.txt').endsWith('\n'),
      () => 'the heap was not reported',
    );
    return Number(world.read('heap.txt')) / 1e6;
  };
  await play(20_000);
  const earlierHeap = await readHeapMb();
  await play(30_000);
  const residentMb = (Number(/VmRSS:\s*(\d+)/.exec(readProc(dashboard.pid, 'status'))?.[1]) * 1024) / 1e6;
  return [
    { label: 'MB resident', value: residentMb, target: 150 },
    { label: 'heap against 20,000', value: (await readHeapMb()) / earlierHeap, target: 1.1 },
  ];
}

/** Of all its threads, and of the programs that it has run. */
function readCpuMs(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`).map((id) => parseInt(readProc(pid, `task/${id}/schedstat`)) / 1e6);
  const children = readProc(pid, 'stat').split(') ')[1]!.split(' ').slice(13, 15);
  return [...threads, ...children.map((ticks) => Number(ticks) * CLOCK_TICK_MS)].reduce((sum, ms) => sum + ms);
}

function readProc(pid: number, name: string): string {
  return readFileSync(`/proc/${pid}/${name}`, 'utf8');
}
