import { expect, onTestFinished, test, vi } from 'vitest';
import { createDashboard } from '../../src/dashboard/dashboard.ts';
import { startSources } from '../../src/dashboard/start.ts';
import { askDashboard } from '../../src/socket/client.ts';
import { createWorld } from '../support/index.ts';

test("a hold that hides the host's prompt is handed back when nobody touches the dashboard", async () => {
  vi.stubEnv('HOME', createWorld().home.root);
  onTestFinished(await startSources(createDashboard({ columns: 80, rows: 40 })));
  const request = { id: '1', ask: { kind: 'plan', text: 'a' }, handBackAfterMs: 50 } as const;
  expect(await askDashboard(request, { deadline: Infinity })).toEqual({ choice: 'hand-back' });
});
