import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, openDashboard, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';
import { storeVerdict } from '../support/stored-verdicts.ts';

const CART = Array.from({ length: 40 }, (_, index) => `const item${index + 1} = ${index + 1};\n`).join('');
const CHANGED = CART.replace('item5 = 5', 'item5 = 50').replace('item30 = 30', 'item30 = 300');
const ODD_NAME = 'src/tax $(touch run) "a".ts';

async function startReview(env = {}, world = createWorld()) {
  const project = await onboardedProject(world, { files: { 'src/cart.ts': CART } });
  const session = await startSession(project, 'claude-code');
  await storeVerdict(session, { 'src/cart.ts': CHANGED, [ODD_NAME]: 'export const tax = 1;\n' });
  return { project, session, dashboard: await openReview(project, env) };
}

async function openReview(project, env = {}) {
  const dashboard = await openDashboard(project, { columns: 60, rows: 24, env });
  await dashboard.waitForCard('Verdict');
  await step(dashboard, 'v', /2 files \+3 −2/);
  return dashboard;
}

async function step(dashboard, key, ...expected) {
  dashboard.press(key);
  await dashboard.waitFor(...expected);
}

async function comment(dashboard, text) {
  await dashboard.answerInWords('c', text);
  await dashboard.waitFor(new RegExp(`you │ .*${text}`));
}

test('keys move by change, by file, through the list and by search', async () => {
  const { dashboard } = await startReview();
  await step(dashboard, ']', /› +−▌const item5 = 5;/, '1/2 src/cart.ts');
  await step(dashboard, ']', /› +−▌const item30 = 30;/);
  await step(dashboard, '[', /› +−▌const item5 = 5;/);
  await step(dashboard, '}', '› ── src/tax', '2/2 src/tax');
  await step(dashboard, '}', 'No file below.');
  await step(dashboard, 'f', '› src/tax');
  await step(dashboard, 'k', '› src/cart.ts');
  await step(dashboard, 'Enter', '› ── src/cart.ts');
  await dashboard.answerInWords('/', '300');
  await dashboard.waitFor('› 30 +▌const item30 = 300;');
});

test('comments are edited, deleted, kept over a restart and a newer verdict, and sent once as one message', async () => {
  const { project, session, dashboard: first } = await startReview();
  await step(first, ']', /› +−▌/);
  await comment(first, 'mistake');
  await step(first, 'j', /› +you/);
  await first.answer('D');
  await first.waitForGone('mistake');
  await first.waitFor('›  5 +▌');
  await comment(first, 'why fifty');
  await step(first, 'j', /› +you/);
  await comment(first, ', not five');
  await step(first, '}', '› ── src/tax');
  await comment(first, 'rename this');
  await first.kill();

  const dashboard = await openReview(project);
  await dashboard.waitFor(/item5 = 50;.*\n.*you │ why fifty, not five/);
  await storeVerdict(session, { 'src/cart.ts': CHANGED.replace('item30 = 300', 'item30 = 31') });
  await dashboard.waitFor('Replaced: v opens the newer');
  expect(dashboard.footer()).not.toContain('accept');
  await step(dashboard, 'v', 'Comments on lines not in this diff', '> const item5 = 50;', 'item30 = 31');
  await dashboard.refuse();
  await dashboard.waitFor('Queued 2 comments');
  const { context } = await session.prompt();
  expect(context).toContain(
    `1. src/cart.ts:5\n> const item5 = 50;\nwhy fifty, not five\n\n2. ${ODD_NAME}\nrename this`,
  );
  await storeVerdict(session, { 'src/cart.ts': CHANGED });
  await dashboard.waitForCard('Verdict', '1 file');
  expect(dashboard.card()).not.toContain('unsent');
});

test('comments stay when the message cannot be queued, and accepting asks about them', async () => {
  const { project, session, dashboard } = await startReview();
  await comment(dashboard, 'split it');
  project.world.home.remove(`.local/state/paqad/sessions/claude-code-${session.id}`);
  project.world.home.write({ [`.local/state/paqad/sessions/claude-code-${session.id}`]: 'in the way' });
  await dashboard.refuse();
  await dashboard.waitFor(/ENOTDIR|EEXIST/, 'you │ split it');
  await dashboard.answer('y');
  await dashboard.waitFor('You have 1 unsent comment');
});

test('an editor with arguments gets the line and the name as text, and its edit makes the verdict stale', async () => {
  const world = createWorld();
  world.write({ 'my editor': `#!/bin/sh\nprintf '%s\\n' "$@" > '${world.path('arguments')}'\necho more >> "$3"\n` });
  chmodSync(world.path('my editor'), 0o755);
  const { project, dashboard } = await startReview(
    { VISUAL: `'${world.path('my editor')}' --wait`, EDITOR: 'false' },
    world,
  );
  await step(dashboard, 'j', '› src/tax');
  await step(dashboard, 'e', '? Stale');
  expect(world.read('arguments')).toBe(`--wait\n+1\n${project.path(ODD_NAME)}\n`);
  expect(project.git('status', '--short')).not.toMatch(/^\?\? run$/m);
});

test.each([
  [undefined, 'No editor is set.'],
  ['no-such-editor', 'The editor "no-such-editor" could not be started.'],
  ['false', 'The editor "false" ended with exit code 1.'],
])('with EDITOR=%s the review says what is wrong, and goes on', async (EDITOR, message) => {
  const { dashboard } = await startReview({ EDITOR });
  await step(dashboard, 'e', message);
  await step(dashboard, ']', /› +−▌/);
});

test('an editor has the keyboard, and Ctrl+C ends it without ending the dashboard', async () => {
  const EDITOR = 'echo editing; until [ -e go ]; do sleep 0.05; done; read word; echo "got $word"; read more; true';
  const { project, dashboard } = await startReview({ EDITOR });
  await step(dashboard, 'e', 'editing');
  dashboard.type('quiet\r');
  await dashboard.waitFor('quiet');
  project.write({ go: '' });
  await dashboard.waitFor('got quiet');
  await step(dashboard, 'Ctrl+C', 'The editor', 'SIGINT');
  await step(dashboard, ']', /› +−▌/);
});
