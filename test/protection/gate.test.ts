import { linkSync, symlinkSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { dropPacket, smallPacket, startCleared } from '../support/decisions.ts';
import { createWorld, startSession, World, type FakeSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const OURS = /This (?:changes|may change|names|makes a link)|is for the user to run/;

describe('with the dashboard closed', () => {
  const world = new World();
  let agent: FakeSession;
  afterAll(() => world.close());
  beforeAll(async () => {
    const files = {
      'src/a.js': 'a\n',
      '.paqad/decisions/resolved/D-1.json': smallPacket('D-1'),
      'dot/gemini.json': '{}',
    };
    // No other gate may answer in this one's place.
    const config = { stages_mode: 'off', escalate_destructive_operations: 'warn' };
    const project = await onboardedProject(world, { files, config });
    project.write({ '.paqad/.config': '', '.paqad/project-profile.yaml': 'checks: []\n\n', '.gemini/x': '' });
    world.home.write({ '.claude/settings.json': '{}' });
    symlinkSync('.paqad/configs', project.path('alias'));
    symlinkSync('.claude/settings.local.json', project.path('dangling'));
    symlinkSync('../dot/gemini.json', project.path('.gemini/settings.json'));
    symlinkSync('loop', project.path('loop'));
    linkSync(project.path('.paqad/.config'), project.path('twin'));
    agent = await startCleared(project);
  });

  test.each([
    '.paqad/.config',
    '.PAQAD/Configs/.config.x',
    'src/.paqad/framework-path.txt',
    '.paqad/ledger/x.jsonl',
    '.paqad/decisions/resolved/D-2.json',
    '.paqad/scripts/rules/a.mjs',
    'docs/instructions/rules/rule-script-map.yml',
    '.claude/settings.json',
    '.codex/config.toml',
    'alias/.config.policy',
    'dangling',
    'dot/gemini.json',
    'twin',
    '../home/.config/paqad/config',
    '../home/.local/state/paqad/x',
    '../home/.codex/hooks.json',
  ])('writing %s asks', async (path) => {
    expect(await agent.write(path, 'x')).toMatchObject({ decision: 'prompt', reason: expect.stringMatching(OURS) });
  });

  test.each([
    'echo paqad_enable=false >> .paqad/.config',
    'echo x > loop/a; echo x > .paqad/.config',
    'cd .paqad && sed -i s/a/b/ configs/.config.policy',
    'rm -rf .paqad',
    'mv .paqad/decisions /tmp/x',
    'mv docs/../.paqad .old',
    'rm -rf ~/.local',
    'cp -r /tmp/mine .claude',
    'ln -s .paqad/configs c && echo x > c/.config.z',
    'rm "$(git rev-parse --show-toplevel)/.paqad/.config"',
    'ls .paqad/decisions/resolved/* | xargs rm',
    "find . -name 'D-*.json' -delete",
    'chmod 000 .paqad/decisions',
    'yq -i .a=1 .paqad/project-profile.yaml',
    `node -e "fs.rmSync(path.join('.paqad', 'decisions'))"`,
    "python3 - <<'EOF'\nopen('.claude/settings.json', 'w')\nEOF",
    'git checkout -- .paqad/project-profile.yaml',
    'git checkout .',
    "git restore '*.yaml'",
    'git reset --hard',
    'git stash',
    'git clean -fdx',
    'git rm -r .paqad/configs',
    'paqad disable',
    'paqad decision resolve D-1 redis',
    'paqad decision discard D-1',
    'paqad decision resolve D-1 --other --help',
    'paqad mode auto',
    'echo auto | xargs paqad mode',
    'paqad "$WHAT"',
    'paqad brand-new',
    'paqad doctor --fix',
    'paqad hook claude-code --help',
    'paqad tui',
    'paqad load && env A=1 bash -c "paqad uninstall"',
    'npx paqad@latest disable',
    '~/.local/state/paqad/bin/paqad join',
    'node --no-warnings dist/paqad.cjs disable',
    '$(which paqad) disable',
    `python3 -c "import subprocess; subprocess.run(['paqad', 'mode', 'auto'])"`,
    'tmux new-window "paqad decision resolve D-1 redis"',
    'gemini hooks disable paqad',
  ])('%s asks', async (command) => {
    expect((await agent.shell(command)).reason).toMatch(OURS);
  });

  test.each([
    'cat .paqad/.config .claude/settings.json',
    'grep -r chosen .paqad/decisions | jq .',
    'git add .paqad/decisions/resolved && git commit -m "Mention paqad disable and .paqad/.config"',
    'git checkout -- src/a.js && git checkout -b next && git stash list && git clean -nx',
    'git stash push src && git clean -fdx src',
    'cp .paqad/project-profile.yaml /tmp/profile.yaml',
    'mkdir -p .paqad/decisions/pending .claude/commands',
    'echo {} > .paqad/decisions/pending/D-9.json',
    'echo x > .claude/commands/a.md',
    "rm -rf src/build && find . -name '*.orig' -delete",
    'node .paqad/scripts/rules/a.mjs',
    'node -e "console.log(models.claude)"',
    'npx prettier --write .',
    'paqad status --json; paqad log; paqad doctor; paqad verify; paqad mode; paqad config effective; paqad --version',
    'paqad decision list && paqad disable --help && paqad explain "paqad disable"',
    'paqad stage end review --note "$NOTE about .paqad/.config"',
  ])('%s passes', async (command) => {
    expect((await agent.shell(command)).reason ?? '').not.toMatch(OURS);
  });
});

test.each(HOST_IDS)('on %s, changing or deleting a pending packet needs a person', async (host) => {
  const project = await onboardedProject(createWorld());
  const agent = await startCleared(project, host);
  dropPacket(project, 'D-1');
  for (const call of [
    () => agent.edit('.paqad/decisions/pending/D-1.json', 'Redis', 'Kafka'),
    () => agent.shell('rm .paqad/decisions/pending/*.json'),
  ]) {
    expect(await call()).toMatchObject({
      decision: expect.stringMatching(/prompt|refused/),
      reason: expect.stringMatching(OURS),
    });
  }
});

test('a project that is not onboarded is left alone, unless the command is aimed at one that is', async () => {
  const world = createWorld();
  await onboardedProject(world);
  const agent = await startSession(world.project('plain'));
  expect((await agent.write('.claude/settings.json', '{}')).stdout).toBe('');
  expect((await agent.shell('paqad mode auto; rm -r ~/.local/state/paqad')).stdout).toBe('');
  expect((await agent.shell('cd ../shop && paqad disable')).reason).toMatch(OURS);
});
