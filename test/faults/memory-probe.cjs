// Loaded into the dashboard under test. On a signal it writes down its memory, before and after a full collection.
process.on('SIGUSR2', () => {
  const { rss } = process.memoryUsage();
  globalThis.gc();
  const row = { v: 1, rss, heap: process.memoryUsage().heapUsed };
  require('node:fs').appendFileSync(process.env.MEMORY_LOG, `${JSON.stringify(row)}\n`);
});
