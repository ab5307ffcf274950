import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { clearGates } from '../support/cleared.ts';
import { createWorld, run, startSession, write } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const COSTLY = /^NativeModule (?:crypto|child_process|net|stream|tty|os|v8)$/gm;
const LIST_MODULES = `process.on('exit', () => process.argv[2] === 'hook' && require('fs').writeSync(2, process.moduleLoadList.join('\\n')));`;

test.each(HOST_IDS)('on %s, the hooks of an ordinary turn load none of the costly Node modules', async (host) => {
  const world = createWorld();
  world.write({ 'list-modules.cjs': LIST_MODULES });
  const env = { NODE_OPTIONS: `--require ${world.path('list-modules.cjs')}` };
  const agent = await startSession(await onboardedProject(world), host, { env });
  await clearGates(agent);

  const replies = [
    await agent.prompt(),
    await agent.beforeTool(run('git status | head')),
    await agent.afterTool(),
    await agent.stop(),
  ];
  replies.push(await agent.beforeTool(write('src/a.js', 'x\n')), await agent.afterTool());
  expect(replies[0]!.stderr).toContain('NativeModule fs');
  expect(replies.map(({ stderr }) => stderr.match(COSTLY) ?? [])).toEqual(replies.map(() => []));
});
