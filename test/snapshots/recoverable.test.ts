import { expect, test } from 'vitest';
import { findCheckout } from '../../src/project/checkout.ts';
import { isRecoverable } from '../../src/snapshots/recoverable.ts';
import { run, write } from '../support/index.ts';
import { keyOf, startWork } from './scene.ts';

test("only a file whose uncommitted state is all the session's own is recoverable", async () => {
  const { project, session } = await startWork();
  project.write({ 'src/price.ts': 'user\n', 'draft.txt': 'user\n', 'notes.txt': 'staged by the user\n' });
  project.git('add', 'notes.txt');
  project.write({ 'notes.txt': 'notes\n' });
  await session.perform(write('src/cart.ts', 'agent\n'));
  await session.perform(
    run('echo more | tee -a src/cart.ts src/price.ts notes.txt new.txt later.txt; mv draft.txt moved.txt'),
  );
  project.write({ 'later.txt': 'user\n' });

  const checkout = findCheckout(project.root);
  const recoverable: string[] = [];
  for (const path of ['src/cart.ts', 'src/price.ts', 'notes.txt', 'new.txt', 'later.txt', 'moved.txt'])
    if (await isRecoverable(checkout, keyOf(session), project.path(path))) recoverable.push(path);
  expect(recoverable).toEqual(['src/cart.ts', 'new.txt']);
  expect(await isRecoverable(checkout, 'another-session', project.path('new.txt'))).toBe(false);
});

test('the guard lets a session discard its own work, which undo brings back, and asks about the user’s', async () => {
  const { project, session } = await startWork();
  await session.perform(write('src/cart.ts', 'agent\n'));
  expect((await session.perform(run('git reset --hard'))).reason).toBeUndefined();
  await project.paqad(['undo', '--yes']);
  expect(project.read('src/cart.ts')).toBe('agent\n');
  project.write({ 'notes.txt': 'user\n' });
  expect((await session.shell('git reset --hard')).reason).toContain('Discards uncommitted work in 1 file');
});
