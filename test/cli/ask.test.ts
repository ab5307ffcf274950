import { symlinkSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { BUNDLE, createWorld, openDashboard } from '../support/index.ts';

const outcome = (run) => [run.exitCode, JSON.parse(run.stdout)];

test('yes, no and an option each come back as an exit code and JSON', async () => {
  const project = createWorld().project();
  const dashboard = await openDashboard(project);
  const yes = project.paqad(['ask', 'Deploy now?']);
  await dashboard.waitForCard('Ask · shop', 'Deploy now?');
  await dashboard.answer('y');
  expect(outcome(await yes)).toEqual([0, { result: 'yes' }]);

  const no = project.paqad(['ask', 'Really?']);
  await dashboard.waitForCard('Ask', 'Really?');
  await dashboard.refuse('later');
  expect(outcome(await no)).toEqual([1, { result: 'no', reason: 'later' }]);

  const option = project.paqad(['ask', 'Where?', '--option', 'eu=Europe', '--option', 'us=America']);
  await dashboard.waitForCard('Ask', 'America');
  await dashboard.answer('2');
  expect(outcome(await option)).toEqual([0, { result: 'option', option: 'us' }]);
});

test('no dashboard, no answer and a mistake each have a code of their own', async () => {
  const world = createWorld();
  expect((await world.paqad(['ask', 'Go?'])).exitCode).toBe(3);
  expect(await world.paqad(['ask', 'Go?', '--option', 'eu'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('KEY=LABEL'),
  });
  const dashboard = await openDashboard(world);
  expect((await world.paqad(['ask', 'Go?', '--deadline-secs', '0.3'])).exitCode).toBe(4);
  const cutOff = world.paqad(['ask', 'Still there?']);
  await dashboard.waitForCard('Ask', 'Still there?');
  await dashboard.kill();
  expect((await cutOff).exitCode).toBe(4);
});

test('the example hook lets a deploy through only on a yes', async () => {
  const world = createWorld();
  symlinkSync(BUNDLE, world.home.path('paqad'));
  const script = fileURLToPath(new URL('../../contrib/ask-before-deploy.sh', import.meta.url));
  const env = { PATH: `${world.home.root}:${world.env().PATH}` };
  const hook = (command: string) => world.run([script], { env, input: JSON.stringify({ tool_input: { command } }) });
  expect([(await hook('ls')).exitCode, (await hook('npm run deploy')).exitCode]).toEqual([0, 2]);
  const dashboard = await openDashboard(world);
  const asked = hook('npm run deploy');
  await dashboard.answer('y');
  expect((await asked).exitCode).toBe(0);
});
