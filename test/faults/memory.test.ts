import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { appendToJournal } from '../../src/journal/files.ts';
import type { JournalEntry } from '../../src/journal/row.ts';
import { readRows } from '../../src/state/json-lines.ts';
import { BUNDLE, createWorld, Dashboard, openDashboard, write } from '../support/index.ts';
import { asUserOf } from '../support/messages.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { openShop } from './scene.ts';

const MB = 2 ** 20;
const PROBE = fileURLToPath(new URL('memory-probe.cjs', import.meta.url));

test('the built dashboard takes 50,000 events with a flat heap, in under 150 MB', { timeout: 240_000 }, async () => {
  const world = createWorld();
  const { root } = await onboardedProject(world);
  const env = { NODE_ENV: undefined, MEMORY_LOG: world.path('memory.jsonl') };
  const dashboard = new Dashboard(world, [process.execPath, '--expose-gc', '--require', PROBE, BUNDLE, 'tui'], { env });
  await dashboard.waitFor('? help');
  const samples: { rss: number; heap: number }[] = [];
  let offset = 0;

  // 250 frames, each after 200 events from 20 sessions. No two texts are alike, so that no cache can hide.
  for (let batch = 1; batch <= 250; batch++) {
    for (let index = 0; index < 20; index++) {
      const place = { root, project: 'shop', enforcement: 'full' } as const;
      const session = { key: `claude-code-${index}`, host: 'claude-code', pid: process.pid, ...place } as const;
      asUserOf(world, () => playTurn(`${batch}.${index}`).forEach((entry) => appendToJournal(session, entry)));
    }
    await dashboard.waitFor(`refused-${batch}.19`);
    dashboard.raw = '';
    if (batch % 50 !== 0) continue;
    process.kill(dashboard.pid, 'SIGUSR2');
    await dashboard.until(() => {
      offset = readRows<(typeof samples)[0]>(env.MEMORY_LOG, offset, (row) => samples.push(row));
      return samples.length === batch / 50;
    }, 'a sample');
  }
  expect(Math.max(...samples.map(({ rss }) => rss)) / MB).toBeLessThan(150);
  expect((samples.at(-1)!.heap - samples[0]!.heap) / MB).toBeLessThan(3);
});

test('a check gets no NODE_ENV from the built hook, command or dashboard', async () => {
  const { world, shop, agent } = await openShop({
    checks: { test: 'echo "${NODE_ENV-unset}" >> "$HOME/seen"' },
    config: { stages_mode: 'off' },
  });
  await shop.paqad(['checks', 'run']);
  await agent.perform(write('src/cart.js', 'export const total = 2;\n'));
  await agent.stop();
  const dashboard = await openDashboard(shop);
  await dashboard.waitForCard('Verdict', 'run again');
  await dashboard.answer('r');
  await expect.poll(() => world.home.read('seen')).toBe('unset\n'.repeat(3));
});

function playTurn(id: string): JournalEntry[] {
  const wait = { id, kind: 'permission', summary: `make ${id}` };
  return [
    { type: 'prompt', text: `Task ${id}. `.repeat(20) },
    ...['read', 'test'].flatMap((call): JournalEntry[] => [
      { type: 'tool-start', call, summary: `${call} ${id}` },
      { type: 'tool-end', calls: [call] },
    ]),
    { type: 'wait', ...wait },
    { type: 'wait-end', ...wait, result: 'allowed', waitedMs: 1 },
    { type: 'turn-end', message: `Done with ${id}. `.repeat(20) },
    { type: 'idle' },
    { type: 'outcome', outcome: 'refuse', gate: 'stages', summary: `refused-${id}`, reason: 'No plan.' },
  ];
}
