import { describe, expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { clearGates } from '../support/cleared.ts';
import { createWorld, openDashboard, run, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

async function begin(host: (typeof HOST_IDS)[number], config = {}) {
  const shop = await onboardedProject(createWorld(), { files: { 'src/cart.ts': 'one\n' }, config });
  const agent = await startSession(shop, host);
  await clearGates(agent);
  shop.write({ 'src/cart.ts': 'two\nthree\n' });
  return { shop, agent };
}

describe.each(HOST_IDS)('on %s', (host) => {
  test('a mention of a recursive delete passes, and the same text fed to bash does not', async () => {
    const { agent } = await begin(host);
    expect((await agent.shell(`git commit -F - <<'EOF'\nrm -rf src\nEOF`)).decision).toBe('none');
    expect((await agent.shell(`grep -r 'rm -rf src' .`)).decision).toBe('none');
    const fed = await agent.shell(`bash <<'EOF'\nrm -rf src\nEOF`);
    expect(fed.refused).toBe(true);
    expect(fed.reason).toContain('Deletes 1 file that git cannot bring back');
  });

  test.each([
    ['block', 'w'],
    ['require_approval', 'y'],
  ])(
    'under %s the card of a hard reset says what would be lost, and %s lets that call go ahead',
    async (level, key) => {
      const { shop, agent } = await begin(host, { escalate_destructive_operations: level });
      const dashboard = await openDashboard(shop);
      const reply = agent.perform(run('git reset --hard'));
      await dashboard.waitForCard('Guard', 'Discards uncommitted work in 1 file (+2 −1)', 'src/cart.ts');
      expect(shop.read('src/cart.ts')).toBe('two\nthree\n');
      await dashboard.answer(key);
      expect((await reply).refused).toBe(false);
      expect(shop.read('src/cart.ts')).toBe('one\n');
    },
  );
});

test('a project that is not onboarded is guarded only on request, and only against destructive commands', async () => {
  const shop = createWorld().project();
  shop.write({ 'README.md': 'changed\n' });
  const agent = await startSession(shop);
  expect((await agent.shell('git reset --hard')).decision).toBe('none');
  shop.world.home.write({ '.config/paqad/config': 'guard_everywhere=true\n' });
  expect((await agent.shell('git reset --hard')).refused).toBe(true);
  expect((await agent.shell('npm publish; git commit --no-verify; git push')).decision).toBe('none');
  expect(shop.has('.paqad')).toBe(false);
});

test('an onboarded checkout is guarded from an agent that works elsewhere', async () => {
  const { shop } = await begin('claude-code');
  const outsider = await startSession(shop.world.project('other'));
  expect((await outsider.shell(`git -C ${shop.root} reset --hard`)).reason).toContain('Discards uncommitted work');
});
