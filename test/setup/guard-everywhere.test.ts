import { expect, test } from 'vitest';
import { createWorld, startSession } from '../support/index.ts';

test('install --guard stops destructive commands in a project that is not onboarded, until --no-guard', async () => {
  const project = createWorld().project();
  project.write({ 'README.md': 'my work\n' });
  const agent = await startSession(project);
  const isStopped = async (...flags: string[]) => {
    await project.paqad(['install', '--providers', 'claude-code', ...flags]);
    return (await agent.shell('git reset --hard')).refused;
  };
  expect([await isStopped(), await isStopped('--guard'), await isStopped()]).toEqual([false, true, true]);
  expect((await agent.write('src/a.js', 'x')).stdout).toBe('');
  expect(project.has('.paqad')).toBe(false);
  expect(await isStopped('--no-guard')).toBe(false);
});
