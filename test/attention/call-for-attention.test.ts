import { expect, test } from 'vitest';
import { dropPacket, smallPacket } from '../support/decisions.ts';
import { createWorld, openDashboard, startSession, Tmux, type Terminal, type World } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { attachTo, openDashboardInPane, readFormat, shadowPrograms } from '../support/panes.ts';

const [FOCUS_IN, FOCUS_OUT] = ['\x1b[I', '\x1b[O'];

const countBells = ({ raw }: Terminal) => raw.split('\x07').length - 1;

/** Stands in for the desktop: one line for each notification. */
function recordNotices(world: World, exitCode = 0) {
  world.write({ notices: '' });
  const script = `printf '%s|' "$@" >>"${world.path('notices')}"; echo >>"${world.path('notices')}"; exit ${exitCode}`;
  const env = shadowPrograms(world, { 'notify-send': script, osascript: script });
  const notices = () => world.read('notices').split('\n').slice(0, -1);
  const waitForNotice = (terminal: Terminal, text: string) =>
    terminal.until(() => notices().some((notice) => notice.includes(text)), `a notification of ${text}`);
  return { env, notices, waitForNotice };
}

/** A card that arrives while the person looks is not announced, which shows in the record of announced cards. */
function waitUntilSeen(world: World, terminal: Terminal) {
  return terminal.until(() => world.home.has('.local/state/paqad/announced.json'), 'the card to count as seen');
}

test('a burst rings and notifies once, and a restart does not repeat it', async () => {
  const world = createWorld();
  const project = await onboardedProject(world);
  const { env, notices, waitForNotice } = recordNotices(world);
  for (let number = 1; number <= 50; number++) dropPacket(project, `D-${number}`);
  const first = await openDashboard(project, { env });
  await waitForNotice(first, '50 new waiting');
  first.resize(60, 30);
  await first.quit();
  expect(countBells(first)).toBe(1);
  expect(first.raw).toContain('\x1b]2;paqad: 50 waiting\x1b\\');
  expect(first.raw.split('\x1b[22;2t')).toHaveLength(2);
  expect(first.raw.split('\x1b[23;2t')).toHaveLength(2);
  expect(first.emulator.modes.sendFocusMode).toBe(false);

  const second = await openDashboard(project, { env });
  await second.waitFor('50 waiting');
  dropPacket(project, 'D-51', smallPacket('D-51'));
  await waitForNotice(second, '1 new waiting');
  expect([notices().length, countBells(second)]).toEqual([2, 1]);
});

test('it is quiet while the terminal has the focus, and a focus report is no key', async () => {
  const world = createWorld();
  const { env, notices, waitForNotice } = recordNotices(world);
  const dashboard = await openDashboard(world, { env });
  await dashboard.until(() => dashboard.emulator.modes.sendFocusMode, 'focus reports');
  dashboard.type(FOCUS_IN);
  const first = world.paqad(['ask', 'First?', '--json']);
  await waitUntilSeen(world, dashboard);
  await dashboard.answer('n');
  await dashboard.waitFor('esc cancel');
  dashboard.type(`too${FOCUS_OUT}${FOCUS_IN} soon${FOCUS_OUT}`);
  await dashboard.waitFor('too soon');
  dashboard.press('Enter');
  expect((await first).stdout).toContain('"too soon"');

  void world.paqad(['ask', '--', '--icon=x <b>&</b> \\074 \x1b[2J password=hunter22']);
  await waitForNotice(dashboard, 'icon');
  expect([notices().length, countBells(dashboard)]).toEqual([1, 1]);
  const body = String.raw`--icon=x &lt;b&gt;&amp;&lt;/b&gt; \\074 \\e[2J password=****|`;
  if (process.platform === 'linux') expect(notices()[0]).toContain(body);
});

test('a prompt that moves from its card to its own window is not announced again', async () => {
  const world = createWorld();
  const { env, notices, waitForNotice } = recordNotices(world);
  const dashboard = await openDashboard(world, { env });
  void (await startSession(world.project())).permission('npm test');
  await waitForNotice(dashboard, 'shop · permission · ');
  await dashboard.answer('x');
  await dashboard.waitForCard('Waiting');
  dashboard.type(FOCUS_OUT);
  void world.paqad(['ask', 'Next?']);
  await waitForNotice(dashboard, 'Next?');
  expect(notices()).toHaveLength(2);
});

test.each(['bell', 'title', 'desktop'])('notify_%s switches off that signal alone', async (off) => {
  const world = createWorld();
  world.home.write({ '.config/paqad/config': `notify_${off}=false\n` });
  const { env, notices } = recordNotices(world);
  const dashboard = await openDashboard(world, { env });
  void world.paqad(['ask', 'Deploy?']);
  await dashboard.until(() => (off === 'desktop' ? countBells(dashboard) : notices().length) > 0, 'a signal');
  await dashboard.quit();
  const sent = {
    bell: countBells(dashboard) > 0,
    title: dashboard.raw.includes('\x1b]2;'),
    desktop: notices().length > 0,
  };
  expect(sent).toEqual({ bell: true, title: true, desktop: true, [off]: false });
});

test("in tmux it follows the terminal's focus, reaches other sessions, and gives the title back", async () => {
  const world = createWorld();
  const { env } = recordNotices(world, 1);
  const tmux = new Tmux(world);
  tmux.run('set-option', '-s', 'focus-events', 'on');
  tmux.run('set-option', '-g', 'allow-passthrough', 'on');
  const [board, work] = [tmux.openPane(), tmux.openPane()];
  tmux.run('select-pane', '-t', board.id, '-T', 'before');
  const client = await attachTo(world, board);
  await openDashboardInPane(board, `PATH="${world.path('shadow')}:$PATH"`);
  const askAndWait = (question: string) => {
    void world.paqad(['ask', question], { env });
    return client.until(() => client.raw.includes(`${question}\x1b\\`), `a notification of ${question}`);
  };
  void world.paqad(['ask', 'Seen?']);
  await waitUntilSeen(world, client);
  expect(readFormat(board, '#{pane_title}')).toBe('paqad: 1 waiting');

  client.type(FOCUS_OUT);
  await askAndWait('In the browser?');
  client.type(FOCUS_IN);
  tmux.run('switch-client', '-t', work.id);
  await askAndWait('In another session?');
  expect([client.raw.split('\x1b]9;').length - 1, countBells(client)]).toEqual([2, 2]);

  board.press('q');
  await client.until(() => readFormat(board, '#{pane_title}') === 'before', 'the old title');
});
