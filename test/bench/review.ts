import { openDashboard, type Dashboard } from '../support/dashboard.ts';
import { storeVerdict } from '../support/stored-verdicts.ts';
import { World } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';
import { timeKey } from './time-screen.ts';

/** From a key until the terminal has the frame that shows its effect: a 5,000-line diff against a 50-line one. */
export const reviewCases: BenchCase[] = [
  { name: 'review: scroll 5,000 lines against 50', target: 1.2, prepare: (world) => compareSizes(world, timeScroll) },
  {
    name: 'review: comment in 5,000 lines against 50',
    target: 2,
    prepare: (world) => compareSizes(world, timeComment),
  },
];

async function compareSizes(world: World, time: (dashboard: Dashboard) => Timing): ReturnType<BenchCase['prepare']> {
  const other = new World();
  world.onClose(() => other.close());
  return { subject: time(await openReview(world, 5000)), baseline: time(await openReview(other, 50)) };
}

async function openReview(world: World, length: number): Promise<Dashboard> {
  const project = world.project();
  const lines = Array.from({ length }, (_, index) => `export const price${index} = addTax(${index}, 'standard');\n`);
  await storeVerdict({ project, host: 'claude-code', id: 'bench' }, { 'prices.ts': lines.join('') });
  const dashboard = await openDashboard(project, { columns: 80, rows: 30 });
  await dashboard.waitForCard('Verdict');
  dashboard.press('v');
  await dashboard.waitFor('price0');
  dashboard.press('G');
  await dashboard.waitFor(`price${length - 1} `);
  return dashboard;
}

function timeScroll(dashboard: Dashboard): Timing {
  let isUp = false;
  return () => {
    isUp = !isUp;
    const before = dashboard.screen();
    return timeKey(dashboard, isUp ? 'PageUp' : 'PageDown', () => dashboard.screen() !== before);
  };
}

function timeComment(dashboard: Dashboard): Timing {
  let count = 0;
  return async () => {
    const text = `note ${++count}.`;
    dashboard.press('k');
    await dashboard.answer('c');
    await dashboard.waitFor('esc cancel');
    dashboard.press('Ctrl+U');
    dashboard.paste(text);
    await dashboard.waitFor(text);
    return timeKey(dashboard, 'Enter', () => dashboard.screen().includes(`you │ ${text}`));
  };
}
