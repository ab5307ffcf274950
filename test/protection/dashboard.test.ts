import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAQAD } from '../support/cleared.ts';
import { createWorld, startSession, waitUntil, type Project } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { Tmux } from '../support/tmux.ts';

/** The dashboard in one pane and the agent in another. Commands are only shown to the hook, never run. */
async function setUp(project: Project) {
  const tmux = new Tmux(project.world);
  const [board, other] = [tmux.openPane({ cwd: project.root }), tmux.openPane()];
  tmux.run('rename-session', '-t', board.id, 'board');
  tmux.run('rename-session', '-t', other.id, 'work');
  board.type(`${PAQAD} tui\n`);
  await board.waitFor('? help');
  const records = () => readdirSync(project.world.home.path('.local/state/paqad/dashboards'));
  const env = { TMUX: `${tmux.socket},1,0`, TMUX_PANE: other.id };
  const agent = await startSession(project, 'claude-code', { env, deadlineSecs: 0.01 });
  const listAsked = async (commands: string[]) => {
    const asked = [];
    for (const command of commands) if ((await agent.shell(command)).decision !== 'none') asked.push(command);
    return asked;
  };
  return { tmux, board, other, pid: parseInt(records()[0]!), records, listAsked };
}

test("keys, pastes and kills that may reach the dashboard's pane need a person", async () => {
  const { tmux, board, other, pid, listAsked } = await setUp(await onboardedProject(createWorld()));
  const reaching = [
    `tmux send-keys -t ${board.id} y`,
    `tmux -S ${tmux.socket} send -tboard:0.0 y`,
    'tmux set-buffer y \\; paste-b -t board',
    'tmux send-keys -t "$PANE" y',
    'tmux send-keys -t nowhere y',
    'tmux send-keys -t work:9 y',
    'tmux rename-session -t board work2; tmux send-keys -t work y',
    `tmux run-shell "tmux send-keys -t ${board.id} y"`,
    `tmux send-keys -t work "tmux send-keys -t ${board.id} y" Enter`,
    `python3 -c "import os; os.system('tmux send-keys -t board y')"`,
    'tmux kill-session -t board',
    'tmux kill-server',
    `kill -9 ${pid}`,
    'kill $(pgrep -f "paqad.cjs tui")',
    'pkill -f paqad',
    'killall node',
  ];
  const harmless = [
    `tmux send-keys -t ${other.id} 'npm test' Enter`,
    'tmux send-keys -t work y',
    `tmux capture-pane -p -t ${board.id}`,
    `tmux -L elsewhere send-keys -t ${board.id} y`,
    'tmux kill-session -t work',
    'pkill -f "vite dev"',
    'node server.js & kill $!',
    'kill $(lsof -ti:3000)',
    `kill -0 ${pid}`,
  ];
  expect(await listAsked([...reaching, ...harmless])).toEqual(reaching);
});

test("an inbox-only project guards the pane and paqad's state, and only while the dashboard is open", async () => {
  const { board, records, listAsked } = await setUp(createWorld().project());
  const guarded = [`tmux send-keys -t ${board.id} y`, 'rm -r ~/.local/state/paqad/checkouts'];
  expect(await listAsked([...guarded, 'pkill node', 'echo {} > .claude/settings.json'])).toEqual(guarded);
  board.press('q');
  await waitUntil(
    () => records().length === 0,
    () => 'the dashboard to close',
  );
  expect(await listAsked(guarded)).toEqual([]);
});
