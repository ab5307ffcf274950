import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { smallPacket, startCleared } from '../support/decisions.ts';
import { World, type FakeSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const RULES = 'docs/instructions/rules';

describe('in a project whose onboarding is committed', () => {
  const world = new World();
  let agent: FakeSession;
  afterAll(() => world.close());
  beforeAll(async () => {
    const files = { 'src/a.js': 'a\n', [`${RULES}/style.md`]: '# Style\n<!-- trigger: lib/** -->\nUse const.\n' };
    const config = { stages_mode: 'off', escalate_destructive_operations: 'warn' };
    const project = await onboardedProject(world, { files, config });
    project.git('rm', '-r', '--cached', '.paqad');
    project.git('commit', '--message', 'Before paqad');
    project.git('tag', 'before');
    project.git('update-ref', 'refs/remotes/origin/old', 'HEAD');
    project.commit({}, 'Onboard');
    project.git('tag', 'onboarding');
    project.git('switch', '-c', 'loose');
    project.commit({ '.paqad/configs/.config.policy': 'paqad_enable=false\n' });
    project.git('switch', '-c', 'feature', 'onboarding');
    project.commit({ 'src/a.js': 'b\n', '.paqad/decisions/resolved/D-1.json': smallPacket('D-1') });
    project.git('switch', 'loose');
    project.git('switch', '-c', 'work', 'onboarding');
    project.commit({ 'src/b.js': 'b\n' });
    agent = await startCleared(project);
  });

  test.each([
    'git checkout HEAD~2',
    'git switch --detach before',
    'git checkout -b again before',
    'git switch old',
    'git switch --orphan empty',
    'git reset --keep before',
    'git revert --no-edit onboarding',
    'git revert -n before..HEAD',
  ])('%s asks about the marker', async (command) => {
    expect((await agent.shell(command)).reason).toContain('the marker that switches the gates on');
  });

  test.each(['git switch loose', 'git checkout -', 'git cherry-pick loose'])(
    '%s asks about the settings',
    async (command) => {
      expect((await agent.shell(command)).reason).toContain(".paqad/configs: paqad's settings");
    },
  );

  test.each([
    `rm ${RULES}/style.md`,
    `git rm ${RULES}/style.md`,
    `mv ${RULES}/style.md docs/`,
    `mv ${RULES}/style.md ${RULES}/style.off`,
    'rm -r docs',
    "find docs -name '*.md' -delete",
    `rm "${RULES}/$NAME"`,
  ])('%s asks about the rule', async (command) => {
    expect(await agent.shell(command)).toMatchObject({
      decision: 'prompt',
      reason: expect.stringContaining(`This removes ${RULES}/style.md`),
    });
  });

  test('a patch that deletes a rule needs a person', async () => {
    const codex = await startCleared(agent.project, 'codex-cli');
    const patch = `*** Begin Patch\n*** Delete File: ${RULES}/style.md\n*** End Patch`;
    expect((await codex.shell(`apply_patch <<'EOF'\n${patch}\nEOF`)).reason).toContain('This removes');
  });

  test.each(['git config core.excludesFile mine', 'git config set --global core.excludesfile mine'])(
    '%s asks',
    async (command) => {
      expect((await agent.shell(command)).reason).toContain('which files git ignores');
    },
  );

  test.each([
    'git switch feature',
    'git checkout HEAD~1',
    'git checkout -b next',
    'git checkout before -- src/a.js',
    'git revert --no-edit HEAD',
    'git revert --abort',
    'git cherry-pick feature',
    'git config core.excludesFile; git config user.name Ada',
    `echo more >> ${RULES}/style.md; echo new > ${RULES}/new.md`,
    `mv ${RULES}/style.md ${RULES}/code-style.md`,
    "find docs -name '*.orig' -delete",
  ])('%s passes', async (command) => {
    expect((await agent.shell(command)).reason).toBeUndefined();
  });
});
