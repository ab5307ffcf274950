import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { clearGates } from '../support/cleared.ts';
import { openDashboard } from '../support/dashboard.ts';
import { startSession } from '../support/sessions/fake-session.ts';
import { storeVerdict } from '../support/stored-verdicts.ts';
import type { World } from '../support/world.ts';
import { appendRows, composeTurns, DAY_SIZES, nameSession, writeHistory } from './history.ts';
import { openProbed } from './probe.ts';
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

export const resourceCases: ResourceCase[] = [
  // The time on the processor comes from Linux's /proc.
  ...(process.platform === 'linux' ? [5, 50] : []).map((sessions): ResourceCase => ({
    name: `dashboard at rest, ${sessions} sessions`,
    measure: (world) => measureRest(world, sessions),
  })),
  { name: 'dashboard after 50,000 events', measure: measureMemory },
  ...DAY_SIZES.map((rows): ResourceCase => ({
    name: `dashboard pages, ${rows} a day`,
    measure: (world) => measurePages(world, rows),
  })),
];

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
  const [dashboard, ask] = await openProbed(project);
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
  await play(20_000);
  const earlier = await ask();
  await play(30_000);
  const { residentMb, heapMb } = await ask();
  return [
    { label: 'MB resident', value: residentMb, target: 150 },
    { label: 'heap against 20,000', value: heapMb / earlier.heapMb, target: 1.1 },
  ];
}

/** The longest that a key would wait while a page reads 30 days of history. */
async function measurePages(world: World, rowsPerDay: number): Promise<Reading[]> {
  const project = await openShop(world);
  writeHistory(project, rowsPerDay);
  const [dashboard, ask] = await openProbed(project);
  const readings: Reading[] = [];
  const open = async (name: string, key: string, text: string): Promise<void> => {
    await ask();
    dashboard.press(key);
    await dashboard.waitFor(text);
    readings.push({ label: `${name}, ms blocked`, value: (await ask()).pauseMs, target: 100 });
  };
  await sleep(SETTLE_MS / 4);
  await open('summary', 'S', 'Summary of');
  dashboard.press('Escape');
  await dashboard.waitForGone('Summary of');
  await open('history', 'h', 'History');
  dashboard.press('/');
  await dashboard.waitFor('esc cancel');
  dashboard.paste('absent');
  await dashboard.waitFor('absent');
  await open('search', 'Enter', 'Nothing matches');
  return readings;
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
