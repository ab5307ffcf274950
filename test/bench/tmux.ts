import { appendFileSync, readFileSync } from 'node:fs';
import { journalFileName } from '../../src/journal/files.ts';
import { ONBOARDING_MARKER } from '../../src/project/checkout.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { openBusyDay } from '../support/busy-day.ts';
import { openDashboard, type Dashboard } from '../support/dashboard.ts';
import { startSession } from '../support/sessions/fake-session.ts';
import { BUNDLE, World } from '../support/world.ts';
import type { BenchCase, Timing } from './compare.ts';
import { timeCommand } from './time-command.ts';

export const tmuxCases: BenchCase[] = [
  statusCase(false),
  statusCase(true),
  {
    name: 'scroll 5,000 lines while tmux hangs',
    target: 1.5,
    async prepare(world) {
      const calm = new World();
      world.onClose(() => calm.close());
      const [hanging, answering] = [await openBusyDay(world), await openBusyDay(calm)];
      hanging.hang();
      const scroll = timeScroll(hanging.dashboard);
      let presses = 0;
      const subject = (): ReturnType<Timing> => {
        if (presses++ % 10 === 0) hanging.dashboard.press('g');
        return scroll();
      };
      return { subject, baseline: timeScroll(answering.dashboard) };
    },
  },
];

function statusCase(dashboardOpen: boolean): BenchCase {
  return {
    name: `status --tmux, 10,000 events${dashboardOpen ? ' (dashboard open)' : ''}`,
    target: 1.3,
    async prepare(world) {
      const files = { [ONBOARDING_MARKER]: '' };
      const projects = ['shop', 'api', 'docs', 'app'].map((name) => world.project(name, files));

      for (const project of [...projects, ...projects]) {
        const agent = await startSession(project);
        await agent.prompt();
        await agent.write('src/cart.ts', '');
        await agent.permission('npm test');
      }
      const journal = world.home.path(STATE_FOLDER, 'journal', journalFileName(Date.now()));
      const rows = readFileSync(journal, 'utf8');
      appendFileSync(
        journal,
        rows.replaceAll(/.*"type":"wait".*\n/g, '').repeat(Math.ceil(20_000 / rows.split('\n').length)),
      );
      if (dashboardOpen) await openDashboard(world);
      world.write({ 'empty.cjs': '' });
      return {
        subject: timeCommand(`exec "${process.execPath}" "${BUNDLE}" status --tmux`, '', projects[0]!),
        baseline: timeCommand(`exec "${process.execPath}" "${world.path('empty.cjs')}"`, '', projects[0]!),
      };
    },
  };
}

/** From the key to the first change on screen. */
function timeScroll(dashboard: Dashboard): Timing {
  return () =>
    new Promise((resolve) => {
      const [start, before] = [performance.now(), dashboard.card()];
      const listener = dashboard.emulator.onWriteParsed(() => {
        if (dashboard.card() === before) return;
        listener.dispose();
        const elapsed = performance.now() - start;
        // The rest of the frame must not count as the answer to the next key.
        setTimeout(() => resolve(elapsed), 50);
      });
      dashboard.press('PageDown');
    });
}
