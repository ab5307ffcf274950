import { setTimeout as sleep } from 'node:timers/promises';
import { write } from '../support/actions.ts';
import { openDashboard, type Dashboard } from '../support/dashboard.ts';
import type { Project } from '../support/project.ts';
import type { PendingReply } from '../support/sessions/hook-reply.ts';
import { startSession } from '../support/sessions/fake-session.ts';
import { World } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';
import { appendRows, composeTurns, nameSession } from './history.ts';
import { timeEmptyScript } from './shop.ts';
import { timeKey, timeScreen } from './time-screen.ts';

/** The key guard holds back a key that comes again sooner than this, in case it is being held down. */
const REPEAT_MS = 1100;

export const dashboardCases: BenchCase[] = [
  ...[1, 50].flatMap((sessions) => [
    heldCallCase('hook start to card', 5, sessions, ({ toCard }) => toCard),
    heldCallCase('key to agent released', 2, sessions, ({ toRelease }) => toRelease),
  ]),
  {
    name: 'dashboard key to paint, 50 sessions and 5,000 lines',
    target: 1.5,
    async prepare(world) {
      const calm = new World();
      world.onClose(() => calm.close());
      return { subject: await prepareScroll(world, 50, 5000), baseline: await prepareScroll(calm, 1, 100) };
    },
  },
];

type HeldCall = { readonly toCard: number; readonly toRelease: number };

function heldCallCase(name: string, target: number, sessions: number, pick: (times: HeldCall) => number): BenchCase {
  return {
    name: `dashboard ${name}, ${sessions} open`,
    target,
    async prepare(world) {
      const project = world.project();
      const dashboard = await openWithSessions(project, sessions - 1);
      const agent = await startSession(project);
      await world.paqad(['mode', 'step'], { cwd: project.root });
      let count = 0;
      const subject = async (): Promise<number> => {
        const path = `src/price${++count}.ts`;
        let reply: PendingReply | undefined;
        const hold = (): unknown => (reply = agent.write(path, 'export {};\n'));
        const toCard = await timeScreen(dashboard, hold, () => dashboard.card().includes(path));
        await sleep(REPEAT_MS);
        await dashboard.answer('y');
        const pressedAt = performance.now();
        await reply;
        const toRelease = performance.now() - pressedAt;
        await dashboard.waitForNoCard();
        return pick({ toCard, toRelease });
      };
      return { subject, baseline: timeEmptyScript(project) };
    },
  };
}

async function prepareScroll(world: World, sessions: number, length: number): Promise<Timing> {
  const project = world.project();
  const dashboard = await openWithSessions(project, sessions - 1);
  const source = Array.from({ length }, (_, line) => `export const price${line} = ${line};\n`).join('');
  void (await startSession(project)).permission(write('src/prices.ts', source));
  await dashboard.waitFor('price0 ');
  let isDown = false;
  return () => {
    isDown = !isDown;
    const before = dashboard.card();
    return timeKey(dashboard, isDown ? 'PageDown' : 'PageUp', () => dashboard.card() !== before);
  };
}

async function openWithSessions(project: Project, count: number): Promise<Dashboard> {
  for (let n = 0; n < count; n++) appendRows(project, nameSession(project, `open-${n}`, process.pid), composeTurns(20));
  return openDashboard(project);
}
