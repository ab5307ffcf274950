import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { delegate, openAgentInPane, runAgent, say } from '../support/agents/index.ts';
import { canCutNetwork } from '../support/agents/network.ts';
import { createWorld, read, replace, run, Tmux, tool, write } from '../support/index.ts';

describe.each(HOST_IDS)('the scripted model drives %s', (host) => {
  test('it writes, replaces, reads, and runs a command that depends on what it read', async () => {
    const shop = createWorld().project('shop', { 'price.ts': 'export const price = 1;\n', 'todo.txt': 'make-42\n' });
    const { model, exitCode, stdout } = await runAgent(shop, host, [
      write('src/cart.ts', 'export const cart = [];\n'),
      replace('price.ts', '= 1', '= 2'),
      read('todo.txt'),
      (told) => run(`touch ${/make-\d+/.exec(told)?.[0]} && echo made-$((6 * 7))`),
      say('All finished.'),
    ]);
    expect(shop.read('src/cart.ts')).toBe('export const cart = [];\n');
    expect(shop.read('price.ts')).toBe('export const price = 2;\n');
    expect(shop.has('make-42')).toBe(true);
    expect(model.opening).toContain('Do the task.');
    expect(model.steps[3]?.result).toContain('made-42');
    expect(stdout).toContain('All finished.');
    expect(exitCode).toBe(0);
  });

  test('a subagent plays its own script', async () => {
    const shop = createWorld().project();
    const { model } = await runAgent(shop, host, [
      delegate('Write the notes.', [write('notes.md', '# Notes\n')]),
      ...(host === 'codex-cli' ? [tool('wait_agent', {})] : []),
    ]);
    expect(shop.read('notes.md')).toBe('# Notes\n');
    expect(model.steps[0]?.subagent?.opening).toContain('Write the notes.');
  });

  test('its window opens in a tmux pane', async () => {
    const world = createWorld();
    const pane = new Tmux(world).openPane();
    const { model } = await openAgentInPane(pane, world.project(), host, [
      run('echo "in $TMUX_PANE."'),
      say('Seen it.'),
    ]);
    await model.waitToFinish();
    await pane.waitFor('Seen it.');
    expect(model.steps[0]?.result).toContain(`in ${pane.id}.`);
  });
});

test.runIf(canCutNetwork())('an agent has loopback for its only network', async () => {
  const list = `node -p "'up: ' + Object.keys(os.networkInterfaces()) + '.'"`;
  const { model } = await runAgent(createWorld().project(), 'claude-code', [run(list)]);
  expect(model.steps[0]?.result).toContain('up: lo.');
});
