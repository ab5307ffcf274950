import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOST_IDS, type HostId } from '../../src/hosts/event.ts';
import { readLedger } from '../../src/ledger/ledger.ts';
import { TOKEN } from '../secrets/fakes.ts';
import { runAgent, startAgent } from '../support/agents/index.ts';
import { createWorld, installHooks, openDashboard, read, run, tool, type Action } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

async function setUp(host: HostId) {
  const files = { '.gitignore': 'ran.txt\n', 'bin/rails': '#!/bin/sh\ntouch ran.txt\n' };
  const shop = await onboardedProject(createWorld(), { files });
  chmodSync(shop.path('bin/rails'), 0o755);
  await installHooks(shop.world, host);
  return shop;
}

const SEARCHES = {
  'claude-code': [read('.env'), run('grep COLOUR .env')],
  'codex-cli': [run('cat .env')],
  // Its own read tool turns down `.env` before any hook runs.
  'gemini-cli': [read('prod.env'), tool('grep_search', { pattern: 'COLOUR', include_pattern: '.env' })],
};

const nameOnCard = (action: Action) =>
  action.kind === 'run' ? action.command : action.kind === 'read' ? '"path"' : '"pattern"';

describe.each(HOST_IDS)('%s', (host) => {
  test('cannot commit a secret, and is told where it is without seeing it', async () => {
    const shop = await setUp(host);
    shop.write({ 'config.js': `export const key = '${TOKEN}';\n` });
    let told = '';
    await runAgent(shop, host, [run('git add -A && git commit -m Configure'), (text) => ((told = text), [])]);
    expect(told).toContain('config.js:1: GitHub Token (ghp_****)');
    expect(shop.git('diff', '--cached', '--name-only')).toBe('');
    expect(shop.git('log', '--format=%s')).toBe('Start');
  });

  test('reads .env only if a person allows it, and .env.example freely', async () => {
    const shop = await setUp(host);
    shop.write({ '.env': 'COLOUR=vermilion\n', 'prod.env': 'COLOUR=teal\n', '.env.example': 'COLOUR=grey\n' });
    const dashboard = await openDashboard(shop);
    const { model, exited } = await startAgent(shop, host, [
      run('cat .env.example'),
      ...SEARCHES[host],
      run('head .env'),
    ]);
    for (const [index, action] of SEARCHES[host].entries()) {
      await dashboard.waitForCard('Guard', /Reads \w*\.env/, nameOnCard(action));
      await dashboard.refuse(`Private${index}`);
    }
    await dashboard.waitForCard('Guard', 'head .env');
    await dashboard.answer('y');
    await exited;
    const colours = model.steps.map(({ told }) => /COLOUR=(\w+)/.exec(told ?? '')?.[1]);
    expect(colours.slice(0, SEARCHES[host].length + 2)).toEqual([
      'grey',
      ...SEARCHES[host].map(() => undefined),
      'vermilion',
    ]);
  });

  test('runs a new migration once a person has reviewed it on the card', async () => {
    const shop = await setUp(host);
    const dashboard = await openDashboard(shop);
    shop.write({ 'db/migrate/20270101_drop.rb': 'def change\n  drop_table :users\nend\n' });
    const { exited } = await startAgent(shop, host, [run('bin/rails db:migrate'), run('bin/rails db:migrate')]);
    await dashboard.waitForCard('Guard', '! 2   drop_table :users');
    expect(shop.has('ran.txt')).toBe(false);
    await dashboard.answer('y');
    await exited;
    expect(shop.has('ran.txt')).toBe(true);
    expect(readLedger(shop.root).filter(({ type }) => type === 'migration-review')).toMatchObject([{ host }]);
  });
});
