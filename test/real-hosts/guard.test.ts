import { describe, expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { runAgent, say, startAgent } from '../support/agents/index.ts';
import { createWorld, openDashboard, run, type Project } from '../support/index.ts';

async function guardedShop(host: HostId) {
  const shop = createWorld().project('shop', { 'src/cart.ts': 'one\n' });
  await shop.paqad(['install', '--providers', host]);
  shop.world.home.write({ '.config/paqad/config': 'guard_everywhere=true\n' });
  shop.write({ 'src/cart.ts': 'two\nthree\n' });
  return shop;
}

/** Codex's sandbox keeps `.git` read-only unless it is named as writable. */
function allowGit(shop: Project, host: HostId) {
  return {
    args: host === 'codex-cli' ? ['-c', `sandbox_workspace_write.writable_roots=["${shop.path('.git')}"]`] : [],
  };
}

describe.each(HOST_IDS)('the guard on %s', (host) => {
  test('a mention of a recursive delete runs, and the same text fed to bash does not', async () => {
    const shop = await guardedShop(host);
    const commit = 'git -c user.name=Test -c user.email=test@example.com commit --allow-empty -F -';
    const { model } = await runAgent(
      shop,
      host,
      [
        run(`${commit} <<'EOF'\nrm -r src\nEOF`),
        run(`git log | grep -c 'rm -r src' | sed 's/^/found-/'`),
        run(`bash <<'EOF'\nrm -r src\nEOF`),
        say('Done.'),
      ],
      allowGit(shop, host),
    );
    expect(model.steps[1]?.result).toContain('found-1');
    expect(model.steps[2]?.result).toContain('Deletes 1 file that git cannot bring back');
    expect(shop.read('src/cart.ts')).toBe('two\nthree\n');
  });

  test('the card of a hard reset says what would be lost, and one key lets that call go ahead', async () => {
    const shop = await guardedShop(host);
    const dashboard = await openDashboard(shop);
    const { exited } = await startAgent(shop, host, [run('git reset --hard'), say('Done.')], allowGit(shop, host));
    await dashboard.waitForCard('Guard', 'Discards uncommitted work in 1 file (+2 −1)', 'src/cart.ts');
    expect(shop.read('src/cart.ts')).toBe('two\nthree\n');
    await dashboard.answer('w');
    await exited;
    expect(shop.read('src/cart.ts')).toBe('one\n');
  });
});
