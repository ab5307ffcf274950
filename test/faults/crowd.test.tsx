import { setImmediate as nextTurn } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { render } from 'ink-testing-library';
import { expect, onTestFinished, test, vi } from 'vitest';
import { App } from '../../components/App.tsx';
import { createDashboard } from '../../src/dashboard/dashboard.ts';
import { isArmed } from '../../src/dashboard/focus.ts';
import { startSources } from '../../src/dashboard/start.ts';
import { appendToJournal } from '../../src/journal/files.ts';
import { askDashboard } from '../../src/socket/client.ts';
import { createWorld, waitUntil } from '../support/index.ts';

test(
  'with 50 sessions and 200 held cards, each answer reaches the request on screen and no other',
  { timeout: 240_000 },
  async () => {
    const world = createWorld();
    vi.stubEnv('HOME', world.home.root);
    const dashboard = createDashboard({ columns: 80, rows: 24 });
    onTestFinished(await startSources(dashboard));
    const received = new Map<number, unknown>();
    const asking = Array.from({ length: 200 }, async (_, call) => {
      const place = { root: world.root, project: `shop-${call % 50}`, enforcement: 'inbox' } as const;
      const session = { key: `claude-code-${call % 50}`, host: 'claude-code', pid: process.pid, ...place } as const;
      appendToJournal(session, { type: 'prompt' });
      const preview = { kind: 'command', command: `echo call-${call}`, cwd: world.root } as const;
      // Ids repeat between sessions, so an answer routed by id would go astray.
      const request = { id: String(Math.floor(call / 50)), session, ask: { kind: 'permission', preview } } as const;
      received.set(call, await askDashboard(request, { deadline: Infinity }));
    });
    await expect.poll(() => dashboard.store.getState().cards.length).toBe(200);

    // Only the clock of the key guard is the test's.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const app = render(<App dashboard={dashboard} />);
    onTestFinished(() => app.unmount());
    const screen = () => stripVTControlCharacters(app.lastFrame() ?? '');
    const callOnScreen = () => Number(/│ \$ echo call-(\d+)/.exec(screen())?.[1] ?? -1);
    const until = async (check: () => boolean) => {
      for (const deadline = Date.now() + 20_000; !check(); vi.advanceTimersByTime(1200)) {
        if (Date.now() > deadline) throw new Error(`The dashboard stands still:\n${screen()}`);
        await nextTurn();
      }
    };
    const press = async (keys: string) => {
      app.stdin.write(keys);
      await nextTurn();
    };
    await until(() => /200 waiting +50 sessions/.test(screen()));

    const given = new Map<number, unknown>();
    const moves = fc.sample(fc.constantFrom('y', 'y', 'n', 'x', '\t'), { seed: 8, numRuns: 400 });
    while (given.size < 200) {
      await until(() => isArmed(dashboard.store.getState()));
      const [call, key] = [callOnScreen(), moves.pop()!];
      expect(given.has(call)).toBe(false);
      await press(key);
      if (key === 'n') for (const keys of [`not ${call}`, '\r']) await press(keys);
      if (key === 'y') given.set(call, { choice: 'allow' });
      if (key === 'n') given.set(call, { choice: 'refuse', reason: `not ${call}` });
      if (key === 'x') given.set(call, { choice: 'hand-back' });
      // A key that bounces must not answer the next card.
      if (key === 'y') await press('y');
      await until(() => callOnScreen() !== call || (key === '\t' && given.size === 199));
    }
    vi.useRealTimers();
    await Promise.all(asking);
    expect(received).toEqual(given);
    await waitUntil(() => !screen().includes('echo call'), screen);
  },
);
