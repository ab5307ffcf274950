import { expect, test } from 'vitest';
import { createWorld } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

test('explain shows the effects, the outcome and the rule, and runs nothing', async () => {
  const shop = await onboardedProject(createWorld());
  shop.write({ 'notes/plan.md': 'plan\n' });
  const { stdout, exitCode } = await shop.paqad(['explain', 'touch made && rm -rf notes']);
  expect(exitCode).toBe(0);
  expect(stdout).toContain('Outcome: block, by rule files.delete');
  expect(stdout).toMatch(/write +made\n +delete +notes \(recursive\)/);
  expect(stdout).toMatch(/\$ rm -rf notes\n +Deletes 1 file that git cannot bring back.*\n +notes\/plan.md/);
  expect([shop.has('made'), shop.has('notes/plan.md')]).toEqual([false, true]);
});

test('explain --json says when the outcome is not enforced', async () => {
  const shop = createWorld().project();
  const explain = async (command: string) => JSON.parse((await shop.paqad(['explain', command, '--json'])).stdout);
  expect(await explain('npm publish')).toMatchObject({ outcome: 'ask', rule: 'package.publish', enforced: false });
  expect(await explain('cat README.md')).toMatchObject({
    outcome: 'pass',
    readOnly: true,
    effects: [{ kind: 'read', path: shop.path('README.md') }],
  });
});
