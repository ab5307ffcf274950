import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createWorld, openDashboard, run, startSession } from '../support/index.ts';

async function begin(size = {}) {
  const project = createWorld().project('shop', { 'a.js': 'one\n' });
  return { project, dashboard: await openDashboard(project, size), agent: await startSession(project) };
}

test('of three requests, y releases only the one on screen, and arrivals change only the count', async () => {
  const { project, dashboard, agent } = await begin();
  const first = agent.permission('echo first');
  await dashboard.waitForCard('Permission', 'echo first');
  const others = [await startSession(project), await startSession(project, 'codex-cli')].map((other, index) =>
    other.permission(`echo other-${index}`),
  );
  await dashboard.waitFor('3 waiting');
  expect(dashboard.card()).toContain('echo first');

  await dashboard.answer('y');
  expect((await first).decision).toBe('allowed');
  await dashboard.waitFor('2 waiting');
  expect(others.map((other) => other.held)).toEqual([true, true]);
});

test('a reply full of y and digits stays in the box while another request arrives', async () => {
  const { project, dashboard, agent } = await begin();
  const first = agent.permission('echo first');
  await dashboard.answer('n');
  await dashboard.waitFor('Reason:');
  dashboard.type('yes y 1 2');
  const second = (await startSession(project)).permission('echo second');
  await dashboard.waitFor('2 waiting');
  dashboard.paste(' y\ry 3');
  dashboard.press('y');
  await dashboard.waitFor('y 3y');
  dashboard.press('Enter');

  expect((await first).reason).toBe('The user refused this: yes y 1 2 y\ny 3y');
  await dashboard.waitForCard('Permission', 'echo second');
  expect(second.held).toBe(true);
});

test('text pasted onto a card presses no key', async () => {
  const { dashboard, agent } = await begin();
  const request = agent.permission('echo first');
  await dashboard.answer('j');
  dashboard.paste('y');
  await dashboard.waitFor('Pasted text');
  dashboard.type('yay');
  await dashboard.until(() => dashboard.footer().startsWith('…'), 'the keys to lock');
  await dashboard.refuse('still here');
  expect((await request).reason).toContain('still here');
});

test('y held down over five cards approves one', async () => {
  const { dashboard, agent } = await begin();
  const requests = [1, 2, 3, 4, 5].map((number) => agent.permission(`echo ${number}`));
  await dashboard.waitFor('5 waiting');
  await dashboard.answer('y');
  // The pauses are the keyboard's: X11 starts repeating after 660 ms, later than the card starts taking keys.
  await sleep(660);
  for (let repeat = 0; repeat < 50; repeat++) {
    dashboard.press('y');
    await sleep(30);
  }
  await dashboard.waitFor('4 waiting');
  await expect.poll(() => requests.filter((request) => !request.held).length).toBe(1);
});

test('in a 40x15 pane nothing hides below the fold, and y waits for the end', async () => {
  const { dashboard, agent } = await begin({ columns: 40, rows: 15 });
  const padding = Array.from({ length: 20 }, (_, index) => `echo ${index}`).join('\n');
  const request = agent.permission(`echo hello${'\n'.repeat(61)}${padding}\nrm -r data \x1b[8m\u200b`);
  await dashboard.waitForCard('Permission', 'echo hello', '60 blank lines', 'more lines');
  await dashboard.answer('y');
  await dashboard.waitFor('Read to the end');
  expect(request.held).toBe(true);

  dashboard.press('G');
  await dashboard.waitFor('rm -r data', '\\e[8m', '200b', 'y allow');
  expect(dashboard.raw).not.toContain('\x1b[8m');
  await dashboard.answer('y');
  expect((await request).decision).toBe('allowed');
});

test("a card answered in Claude's own window retires, and a late key does not reach the next", async () => {
  const { project, dashboard, agent } = await begin();
  const action = run('echo first');
  const first = agent.permission(action);
  await dashboard.waitForCard('Permission', 'echo first');
  const second = (await startSession(project)).permission('echo second');
  await dashboard.waitFor('2 waiting');

  await agent.afterTool({ action });
  expect((await first).decision).toBe('none');
  await dashboard.waitFor('answered elsewhere');
  dashboard.press('y');
  await dashboard.waitForCard('Permission', 'echo second');
  await dashboard.refuse();
  expect((await second).refused).toBe(true);
});

test('several questions are one card, and every answer is returned', async () => {
  const { dashboard, agent } = await begin();
  const request = agent.question(
    { text: 'Which database?', options: ['Postgres', 'SQLite'] },
    { text: 'Which checks?', options: ['Lint', 'Types', 'Tests'], multiSelect: true },
    { text: 'Which name?', options: ['shop', 'store'] },
  );
  await dashboard.waitForCard('Question', 'Which database?', '1 waiting');
  await dashboard.answer('2');
  await dashboard.waitFor('Which checks?');
  dashboard.press('Space', 'Down', 'Down', 'Space');
  await dashboard.waitFor('[x] Lint', '[x] Tests');
  await dashboard.answer('Enter');
  await dashboard.waitFor('Which name?');
  await dashboard.answerInWords('o', 'market');
  expect((await request).answers).toEqual({
    'Which database?': 'SQLite',
    'Which checks?': 'Lint, Tests',
    'Which name?': 'market',
  });
});

test('a step whose file changed while it waited is shown again before it lands', async () => {
  const { project, dashboard, agent } = await begin();
  await project.paqad(['mode', 'step']);
  const edit = agent.write('a.js', 'two\n');
  await dashboard.waitForCard('Step', 'one', 'two');
  project.write({ 'a.js': 'my own work\n' });
  await dashboard.answer('y');
  await dashboard.waitForCard('Step', 'The file changed', 'my own work');
  expect(edit.held).toBe(true);
  await dashboard.answer('y');
  expect((await edit).decision).toBe('allowed');
});

test("a step handed back opens Claude's prompt, which raises no second card to answer", async () => {
  const { project, dashboard, agent } = await begin();
  await project.paqad(['mode', 'step']);
  const request = agent.permission({ kind: 'write', path: 'a.js', content: 'two\n' });
  await dashboard.waitForCard('Step');
  await dashboard.answer('x');
  expect((await request).decision).toBe('none');
  await dashboard.waitFor('waits in its own window');
});

test('a reason being typed is not sent to another card when its own has gone', async () => {
  const { project, dashboard, agent } = await begin();
  void agent.permission('echo first');
  await dashboard.answer('n');
  await dashboard.waitFor('Reason:');
  dashboard.type('too risky');
  const second = (await startSession(project)).permission('echo second');
  await agent.interrupt();
  await dashboard.waitForCard('Permission', 'echo second');
  dashboard.press('Enter');
  await dashboard.waitFor('Not sent', 'too risky');
  expect(second.held).toBe(true);
});

test('the mode menu sets step mode for the checkout', async () => {
  const { project, dashboard } = await begin();
  dashboard.press('m');
  await dashboard.waitFor('Mode for shop');
  dashboard.press('1');
  await dashboard.waitFor('shop is in step mode');
  expect(JSON.parse((await project.paqad(['mode', '--json'])).stdout).mode).toBe('step');
});
