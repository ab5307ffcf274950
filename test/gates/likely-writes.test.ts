import { rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { changeOf, loadFramework } from '../support/cleared.ts';
import { dropPacket, startCleared } from '../support/decisions.ts';
import { createWorld, run, startSession, World, type FakeSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const files = {
  'src/a.js': '1\n',
  'src/notes.md': 'Notes\n',
  'docs/guide/start.md': 'Start\n',
  'site/build.js': '1\n',
  'site/index.md': 'Home\n',
  '.gitignore': 'dist/\n',
  'dist/a.js': '1\n',
  'fix.patch': '--- a/src/a.js\n+++ b/src/a.js\n@@ -1 +1 @@\n-1\n+2\n',
};
const REPLACE = "find src -name '*.js' | xargs sed -i s/1/2/";

describe('before any stage is recorded', () => {
  const world = new World();
  let agent: FakeSession;
  afterAll(() => world.close());
  beforeAll(async () => {
    const project = await onboardedProject(world, { files });
    project.write({ 'src/__pycache__/a.pyc': 'x' });
    agent = await startSession(project);
    await loadFramework(agent);
  });

  test.each([
    REPLACE,
    "find src -name '*.js' -delete",
    'find src -type f -exec sed -i s/1/2/ {} +',
    'sed -i s/1/2/ "src/$NAME"',
    'git apply fix.patch',
    'patch -p1 < fix.patch',
    'rm -r site',
  ])('%s needs stages', async (command) => {
    expect((await agent.shell(command)).reason).toContain('Planning and specification are not recorded');
  });

  test.each([
    "find . -name '*.pyc' -delete",
    'find . -type d -name __pycache__ -exec rm -rf {} +',
    "find src | grep -E '(__pycache__|\\.pyc$)' | xargs rm -rf",
    "find dist -name '*.js' -delete",
    "find src -name '*.md' | xargs sed -i s/a/b/",
    'find src -type d -empty -delete',
    "find src -name '*.js' | xargs wc -l",
    'echo x > "dist/$NAME.js"; echo x > "docs/$NAME"; echo x > "run-$(date +%s).log"',
    'rm -r docs',
  ])('%s passes', async (command) => {
    expect((await agent.shell(command)).reason).toBeUndefined();
  });
});

test('unnamed source files meet the entry gate, also without a repository', async () => {
  const project = await onboardedProject(createWorld(), { files });
  const agent = await startSession(project);
  expect((await agent.shell(REPLACE)).reason).toContain('has not loaded');
  rmSync(project.path('.git'), { recursive: true });
  expect((await agent.shell(REPLACE)).reason).toContain('has not loaded');
});

test('deleting a folder of documents opens no change', async () => {
  const agent = await startSession(await onboardedProject(createWorld(), { files }));
  await loadFramework(agent);
  await agent.perform(run('rm -r docs'));
  expect([agent.project.has('docs'), changeOf(agent)]).toEqual([false, undefined]);
});

test('a pending decision pauses unnamed source files, and neither logs nor ignored files', async () => {
  const project = await onboardedProject(createWorld(), { files });
  const agent = await startCleared(project);
  expect((await agent.shell(REPLACE)).reason).toBeUndefined();
  dropPacket(project, 'D-1');
  for (const command of ['npm test > t.log', 'rm -rf dist'])
    expect((await agent.shell(command)).reason).toBeUndefined();
  for (const command of [REPLACE, 'echo x | tee t.log src/a.js'])
    expect((await agent.shell(command)).reason).toContain('are paused');
});
