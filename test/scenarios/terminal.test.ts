import { expect, test } from 'vitest';
import { createWorld, openDashboard, startSession } from '../support/index.ts';

const FULL_CLEAR = /\x1b\[[23]J|\x1bc/;

test('resizing under a stream of events draws whole frames that fit, without full clears', async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  const agent = await startSession(project);
  void (await startSession(project)).permission(Array.from({ length: 80 }, (_, line) => `echo ${line}`).join('\n'));
  await dashboard.waitForCard('Permission');
  let streaming = true;
  const stream = (async () => {
    for (let count = 0; streaming; count++) await agent.shell(`echo event ${count}`);
  })();

  for (const [columns, rows] of [
    [40, 15],
    [200, 60],
    [40, 15],
    [80, 40],
    [80, 20],
    [200, 60],
  ] as const) {
    dashboard.resize(columns, rows);
    const fits = (lines) =>
      lines[0].startsWith(' paqad') &&
      lines.at(-1).endsWith('? help') &&
      lines.some((line) => line.length === columns && line.endsWith('╯'));
    await dashboard.until(() => fits(dashboard.lines()), `a whole frame at ${columns}x${rows}`);
  }
  streaming = false;
  await stream;
  expect(dashboard.raw).not.toMatch(FULL_CLEAR);
});

test.each(['q', 'SIGTERM', 'SIGHUP', 'SIGINT'] as const)('the terminal is restored after %s', async (ending) => {
  const dashboard = await openDashboard(createWorld());
  expect(dashboard.emulator.buffer.active.type).toBe('alternate');
  await (ending === 'q' ? dashboard.quit() : dashboard.kill(ending));
  expect(dashboard.emulator.buffer.active.type).toBe('normal');
  expect(dashboard.emulator.modes.bracketedPasteMode).toBe(false);
  expect(dashboard.raw.lastIndexOf('\x1b[?25h')).toBeGreaterThan(dashboard.raw.lastIndexOf('\x1b[?25l'));
});

test.each([
  [{ NO_COLOR: '1' }, false],
  [{}, true],
])('with %o, colour is used: %s', async (env, coloured) => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project, { env });
  void (await startSession(project)).permission('echo "hello"');
  await dashboard.waitForCard('Permission');
  expect(/\x1b\[(?:[39][0-7]|38;[\d;]+)m/.test(dashboard.raw)).toBe(coloured);
});

test('the dashboard draws where CI is set', async () => {
  const dashboard = await openDashboard(createWorld(), { env: { CI: 'true' } });
  expect(dashboard.screen()).toContain('No agent is running');
});

test('without a terminal, tui points to status', async () => {
  expect(await createWorld().paqad(['tui'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('paqad status'),
  });
});
