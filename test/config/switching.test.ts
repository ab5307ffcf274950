import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { buildSamplePayload } from '../../src/hosts/sample-payloads.ts';
import { readLedger } from '../../src/ledger/ledger.ts';
import { createWorld, FakeSession, openDashboard, paqadCommand, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

test('config effective gives each value with its source and reader', async () => {
  const shop = await onboardedProject(createWorld(), { config: { stages_mode: 'warn' } });
  const env = { PAQAD_STAGES_MODE: 'off' };
  const { knobs, problems } = JSON.parse((await shop.paqad(['config', 'effective', '--json'], { env })).stdout);
  expect(knobs).toContainEqual({
    key: 'stages_mode',
    value: 'warn',
    surface: 'team configs/.config.* → floored',
    source: '.paqad/configs/.config.policy:1',
    consumed_by: 'stage gate',
  });
  expect(problems).toEqual([expect.stringContaining('PAQAD_STAGES_MODE: stages_mode=off is ignored')]);
  expect((await shop.paqad(['config', 'effective'])).stdout).toMatch(/stages_mode +warn +\S+policy:1 +stage gate/);
});

test.each(HOST_IDS)('%s shows a problem with the settings once a session', async (host) => {
  const session = new FakeSession(await onboardedProject(createWorld(), { config: { wavers: false } }), host);
  expect((await session.start()).notice).toContain('.config.policy:1: "wavers" is not a setting');
  expect((await session.start('compact')).notice ?? '').not.toContain('wavers');
});

test('disable and enable change one line of the local file', async () => {
  const shop = await onboardedProject(createWorld(), { files: { 'src/a.ts': '' } });
  shop.write({ '.paqad/.config': '\uFEFF# mine\r\nnotify_bell=false' });
  const { stdout } = await shop.subfolder('src').paqad(['disable', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ enabled: false, config_path: shop.path('.paqad/.config') });
  expect(shop.read('.paqad/.config')).toBe('\uFEFF# mine\r\nnotify_bell=false\r\npaqad_enable=false\r\n');
  expect((await shop.paqad(['enable'], { env: { PAQAD_DISABLED: '1' } })).stdout).toContain(
    'stays off in shop because of PAQAD_DISABLED',
  );
  expect(shop.read('.paqad/.config')).toBe('\uFEFF# mine\r\nnotify_bell=false\r\npaqad_enable=true\r\n');
});

test('disable writes nothing in a project that is not onboarded', async () => {
  const shop = createWorld().project();
  expect(await shop.paqad(['disable'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('not onboarded'),
  });
  expect(shop.has('.paqad')).toBe(false);
});

test.for(HOST_IDS.flatMap((host) => ['command', 'variable'].map((way) => [host, way] as const)))(
  'on %s, switched off by %s, nothing is blocked and each turn is logged',
  async ([host, way]) => {
    const shop = await onboardedProject(createWorld(), { checks: { test: 'false' } });
    await shop.paqad(['mode', 'step']);
    if (way === 'command') await shop.paqad(['disable']);
    const dashboard = await openDashboard(shop);
    const session = await startSession(shop, host, { env: way === 'variable' ? { PAQAD_DISABLED: '1' } : {} });
    const replies = [await session.write('src/a.ts', 'a'), await session.permission('git reset --hard')];
    replies.push(await session.stop(), await session.stop());
    expect(replies.map(({ stdout }) => stdout)).toEqual(['', '', '', '']);
    await dashboard.waitFor('unguarded');
    expect(readLedger(shop.root)).toMatchObject([
      { type: 'disabled-turn', host },
      { type: 'disabled-turn', host },
    ]);
  },
);

test("under Codex's shared daemon PAQAD_DISABLED is ignored, with a message that names --no-daemon", async () => {
  const shop = await onboardedProject(createWorld());
  const payload = buildSamplePayload(
    { host: 'codex-cli', sessionId: 'one', cwd: shop.root },
    { kind: 'session-start' },
  );
  const [node, ...hook] = paqadCommand('hook', 'codex-cli');
  const daemon = `child_process.spawnSync(process.execPath, ${JSON.stringify(hook)}, { stdio: 'inherit' })`;
  const options = { input: JSON.stringify(payload), env: { PAQAD_DISABLED: '1' } };
  const { stdout } = await shop.world.run([node, '-e', daemon, 'app-server'], options);
  expect(JSON.parse(stdout).systemMessage).toMatch(/ignores PAQAD_DISABLED.*codex --no-daemon/);
  expect(JSON.parse((await shop.paqad(['status', '--json'])).stdout).sessions[0].enforcement).toBe('guarded');
});
