import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { readText } from '../../src/state/files.ts';
import { readRecord } from '../../src/state/records.ts';
import { listVerdicts } from '../../src/verify/records.ts';
import { startCleared } from '../support/decisions.ts';
import { Dashboard, openDashboard, paqadCommand, run, waitUntil, write } from '../support/index.ts';
import { asUserOf } from '../support/messages.ts';
import { killTree } from '../support/processes.ts';
import { release, WAIT } from '../verify/shop.ts';
import { DESTRUCTIVE, listFiles, openShop, type Scene } from './scene.ts';

/** Seeded moments, as fractions of the time that the same work took undisturbed on this machine. */
function* chooseMoments(from: number, to: number): Generator<number, never> {
  for (let seed = 1; ; seed++) {
    const steps = fc.sample(fc.noBias(fc.nat(1000)), { seed, numRuns: 50 });
    yield* steps.map((step) => from + ((to - from) * step) / 1000);
  }
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Every record opens, nothing has failed, and a change can still be made and undone. */
async function expectSound({ shop, state, agent }: Scene) {
  for (const folder of [state.root, shop.path('.paqad/ledger')])
    for (const path of listFiles(folder, /\.json$/)) readRecord(path);
  await agent.prompt();
  expect(await agent.perform(run('echo last >> README.md'))).toMatchObject({ refused: false, notice: undefined });
  expect(await shop.paqad(['undo', '--yes'])).toMatchObject({ exitCode: 0 });
  expect(shop.read('README.md')).toBe('# shop\n');
  expect(state.has('errors.jsonl') && state.read('errors.jsonl')).toBe(false);
}

test(
  '150 hooks killed at seeded moments approve nothing, and cost the others no row',
  { timeout: 240_000 },
  async () => {
    const scene = await openShop();
    const { world, shop, state, agent } = scene;
    const call = (name: string, input: object, event = 'PreToolUse') => ({
      hook_event_name: event,
      tool_name: name,
      tool_input: input,
    });
    const file = (mark: string) => ({ file_path: shop.path(`src/${mark}.js`), content: mark });
    const events = [
      (mark: string) => ({ hook_event_name: 'UserPromptSubmit', prompt: mark }),
      (mark: string) => call('Write', file(mark)),
      (mark: string) => call('Bash', { command: `node ${mark}` }),
      (mark: string) => call('Bash', { command: `${DESTRUCTIVE} # ${mark}` }),
      (mark: string) => ({
        hook_event_name: 'SubagentStop',
        agent_id: mark,
        agent_type: 'paqad-planning',
        last_assistant_message: mark,
      }),
    ];
    const finished: string[] = [];
    let count = 0;
    async function runHook(kind: number, killAfterMs?: number): Promise<boolean> {
      const mark = `mark-${kind}-${++count}-end`;
      shop.write({ 'src/cart.js': mark });
      const [node, ...args] = paqadCommand('hook', 'claude-code');
      const { signal, stdout } = await execa(node, args, {
        input: JSON.stringify({ session_id: agent.id, cwd: shop.root, ...events[kind]!(mark) }),
        env: world.env({ CLAUDE_PID: String(agent.pid) }),
        extendEnv: false,
        reject: false,
        timeout: killAfterMs,
        killSignal: 'SIGKILL',
      });
      expect(stdout).not.toMatch(/"allow"|unguarded/);
      if (!signal) finished.push(mark);
      if (!signal && kind === 3) expect(stdout).toMatch(/"ask"|"deny"/);
      return signal !== undefined;
    }

    const usualMs: number[] = [];
    for (const kind of events.keys()) usualMs.push(await time(() => runHook(kind)));
    // Most of a hook's time is Node's start, so the moments gather around its end, and follow the machine's load.
    const moments = chooseMoments(0.7, 1.1);
    for (let kills = 0, turn = 0; kills < 150; turn++) {
      const kind = turn % events.length;
      const wasKilled = await runHook(kind, Math.ceil(usualMs[kind]! * moments.next().value));
      usualMs[kind]! *= wasKilled ? 1.03 : 0.9;
      kills += Number(wasKilled);
    }

    const readAll = (folder: string) => listFiles(folder, /\.jsonl$/).map((path) => readFileSync(path, 'utf8'));
    const [journal, ledger] = [state.path('journal'), shop.path('.paqad/ledger')].map((path) => readAll(path).join());
    expect(finished.filter((mark) => !journal!.includes(mark))).toEqual([]);
    expect(finished.filter((mark) => mark.startsWith('mark-4') && !ledger!.includes(mark))).toEqual([]);
    // Some kills came after a hook had begun to write.
    expect(new Set(journal!.match(/mark-\d-\d+-end/g)).size).toBeGreaterThan(finished.length);
    await expectSound(scene);
  },
);

test(
  '30 dashboards killed at seeded moments approve nothing, and the next one opens',
  { timeout: 240_000 },
  async () => {
    const scene = await openShop();
    const { world, shop, agent } = scene;
    const agents = [agent, await startCleared(shop, 'codex-cli'), await startCleared(shop, 'gemini-cli')];
    const openingMs = await time(async () => (await openDashboard(shop)).kill());
    const moments = chooseMoments(0, 1.2);
    for (let round = 0; round < 30; round++) {
      const dashboard = new Dashboard(world, paqadCommand('tui'), { cwd: shop.root });
      // Half of them die while they start, and half with a call on its way or on screen.
      if (round % 2 === 1) await dashboard.waitFor(/paqad .* session/);
      const held = agents[round % 3]!.shell(DESTRUCTIVE);
      await sleep(openingMs * moments.next().value);
      await dashboard.kill();
      expect((await held).decision).toMatch(/refused|prompt/);
      expect((await held).reason).not.toContain('The user refused');
    }
    const dashboard = await openDashboard(shop);
    const held = agent.shell(`${DESTRUCTIVE} # last`);
    await dashboard.waitForCard('Guard', '# last');
    await dashboard.answer('w');
    expect((await held).decision).toBe('allowed');
    await agent.afterTool();
    await expectSound(scene);
  },
);

test(
  '20 checks killed at seeded moments, or their runners, are never Safe to merge',
  { timeout: 240_000 },
  async () => {
    // It can only pass once the test lets it.
    const scene = await openShop({
      checks: { test: `echo $$ > "$HOME/check"; ${WAIT}` },
      config: { stages_mode: 'off', verify_wait_secs: 0 },
    });
    const { world, shop, agent } = scene;
    const checkPid = () => Number(readText(world.home.path('check')));
    const findCheck = () => waitUntil(checkPid, () => 'no check has started');
    const readVerdict = () => asUserOf(world, () => listVerdicts().at(-1)!);
    const moments = chooseMoments(0, 1.3);
    let startingMs = 0;
    for (let round = 0; round < 20; round++) {
      world.home.remove('check');
      await agent.perform(write('src/cart.js', `export const total = ${round};\n`));
      await agent.stop();
      const { runnerPid } = readVerdict();
      if (round % 3 === 0) {
        startingMs = await time(findCheck);
        process.kill(checkPid(), 'SIGKILL');
      } else {
        await sleep(startingMs * moments.next().value);
        killTree(runnerPid!);
      }
      await expect.poll(() => readVerdict().finishedAt).toBeDefined();
      expect(readVerdict().word).toBe('Inconclusive');
    }
    release(shop);
    await agent.perform(write('src/cart.js', 'export const total = 100;\n'));
    await agent.stop();
    await expect.poll(() => readVerdict().word).toBe('Safe to merge');
    await expectSound(scene);
  },
);

test.for(HOST_IDS)('%s: no hook that needs no person calls on a stopped dashboard', async (host) => {
  const { shop, state } = await openShop({ checks: { test: 'true' }, config: { stages_mode: 'off' } });
  const dashboard = await openDashboard(shop);
  process.kill(dashboard.pid, 'SIGSTOP');
  const agent = await startCleared(shop, host);
  const replies = [
    await agent.prompt(),
    await agent.perform(write('src/tax.js', '1\n')),
    await agent.perform(run('ls')),
  ];
  expect((await agent.stop()).notice).toMatch(/Safe to merge|Inconclusive/);
  await agent.end();
  expect(replies.filter(({ refused, notice }) => refused || notice)).toEqual([]);
  // Every call on the socket leaves a `wait` row first.
  const journal = listFiles(state.path('journal'), /jsonl/).map((path) => readFileSync(path, 'utf8'));
  expect(journal.join()).not.toContain('"type":"wait"');

  const held = (await startCleared(shop, host, { deadlineSecs: 0.5 })).shell(DESTRUCTIVE);
  expect((await held).reason).toContain('Nobody has refused it');
  process.kill(dashboard.pid, 'SIGCONT');
  await dashboard.waitFor('unanswered');
});
