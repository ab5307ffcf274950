import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Most tests start real processes, so the limits allow for a small, busy machine.
const patience = { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000, interval: 25 } } };

export default defineConfig({
  test: {
    // The tests spend much of their time waiting for a screen or a process.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      { test: { ...patience, name: 'main', include: ['test/**/*.test.{ts,tsx}'], exclude: ['test/real-hosts/**'] } },
      {
        test: {
          ...patience,
          name: 'hosts',
          include: ['test/real-hosts/**/*.test.ts'],
          globalSetup: 'test/support/agents/global-setup.ts',
          testTimeout: 180_000,
        },
      },
    ],
  },
});
