import { afterEach, expect, test, vi } from 'vitest';
import { findCheckout } from '../../src/project/checkout.ts';
import { areRuleScriptsApproved, listUnapproved } from '../../src/trust/approved.ts';
import { createWorld } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

afterEach(() => vi.unstubAllEnvs());

async function setUp() {
  const world = createWorld();
  vi.stubEnv('HOME', world.home.root);
  const files = { '.paqad/scripts/rules/a.mjs': 'import "./lib/b.mjs"', '.paqad/scripts/rules/lib/b.mjs': '' };
  return { world, project: await onboardedProject(world, { checks: { test: 'npm test' }, files }) };
}

const unapproved = (root: string) => listUnapproved(findCheckout(root)).map(({ name }) => name);

test('an approval holds in a worktree, but not in a clone or a folder that only claims to be a worktree', async () => {
  const { world, project } = await setUp();
  const worktree = project.worktree('fix');
  expect([...unapproved(project.root), ...unapproved(worktree.root)]).toEqual([]);

  project.git('clone', '.', world.path('clone'));
  expect(unapproved(world.path('clone'))).toHaveLength(3);
  world.remove('clone/.git');
  for (const claim of [worktree.read('.git'), `gitdir: ${project.path('.git')}`]) {
    world.write({ 'clone/.git': claim });
    expect(unapproved(world.path('clone'))).toHaveLength(3);
  }
});

test('another repository at the same path inherits nothing', async () => {
  const { project } = await setUp();
  project.remove('.git');
  project.git('init');
  expect(unapproved(project.root)).toHaveLength(3);
});

test('a changed command and a changed or added script need approval again, but a fixture does not', async () => {
  const { project } = await setUp();
  project.write({ '.paqad/scripts/rules/a/__fixtures__/pass/x.js': '', '.paqad/scripts/rules/.cache/x': '' });
  expect(areRuleScriptsApproved(findCheckout(project.root))).toBe(true);

  project.write({
    '.paqad/project-profile.yaml': 'commands:\n  test: npm test && echo\n',
    '.paqad/scripts/rules/lib/b.mjs': '1',
    '.paqad/scripts/rules/package.json': '{}',
  });
  expect(unapproved(project.root)).toEqual([
    'test',
    '.paqad/scripts/rules/package.json',
    '.paqad/scripts/rules/lib/b.mjs',
  ]);
  expect(areRuleScriptsApproved(findCheckout(project.root))).toBe(false);
});
