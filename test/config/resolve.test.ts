import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { describeProblem } from '../../src/config/describe-problem.ts';
import { readConfig } from '../../src/config/resolve.ts';
import { SETTINGS, type Setting, type SettingKey } from '../../src/config/table.ts';
import { Folder, type Files } from '../support/folder.ts';
import { createWorld } from '../support/index.ts';

const TEAM = '.paqad/configs/.config.policy';
const LOCAL = '.paqad/.config';
const USER = '../home/.config/paqad/config';
const SEEDED = { seed: 20270102, numRuns: 200 };

const kindOf = (key: SettingKey) => (SETTINGS[key] as Setting<unknown>).kind;
const ENFORCED = (Object.keys(SETTINGS) as SettingKey[]).filter((key) => kindOf(key).rank !== undefined);

afterEach(() => void vi.unstubAllEnvs());

function openShop() {
  const world = createWorld();
  vi.stubEnv('HOME', world.home.root);
  const shop = new Folder(world.path('shop'));
  const read = (files: Files, env = {}) => {
    shop.write(files);
    const config = readConfig(shop.root, env);
    return { ...config, messages: config.problems.map(describeProblem) };
  };
  return { shop, read };
}

test('each layer overrides the one before it', () => {
  const { read } = openShop();
  expect(read({}).settings.verify_wait_secs).toBe(120);
  expect(read({ [USER]: 'verify_wait_secs=1' }).settings.verify_wait_secs).toBe(1);
  expect(read({ [TEAM]: 'verify_wait_secs=2' }).settings.verify_wait_secs).toBe(2);
  expect(read({ [LOCAL]: 'verify_wait_secs=3' }).settings.verify_wait_secs).toBe(3);
  expect(read({}, { PAQAD_VERIFY_WAIT_SECS: '4' }).settings.verify_wait_secs).toBe(4);
});

test("a developer's looser value is ignored, and the message names the team's line", () => {
  const { read } = openShop();
  expect(read({ [LOCAL]: 'stages_mode=off' }).messages).toEqual([
    `${LOCAL}:1: stages_mode=off is ignored, because only the team can loosen it. Change it in ${TEAM}.`,
  ]);
  const { settings, messages } = read({ '.paqad/configs/.config.app': '\nstages_mode=warn' });
  expect(settings.stages_mode).toBe('warn');
  expect(messages[0]).toContain('Change it in .paqad/configs/.config.app:2.');
  expect(read({}, { PAQAD_STAGES_MODE: 'strict' }).settings.stages_mode).toBe('strict');
});

test('an unknown key and a bad value are named with their line and nearest match', () => {
  const { settings, messages } = openShop().read(
    { [TEAM]: 'stage_mode=off\nrule_compliance=stirct\nrag_enabled=true\nwaivers: true' },
    { PAQAD_DISABLE: '1' },
  );
  expect(messages).toEqual([
    `${TEAM}:1: "stage_mode" is not a setting, so it is ignored. The nearest is stages_mode.`,
    `${TEAM}:3: "rag_enabled" is a paqad-ai setting that paqad has no use for. You can remove it.`,
    'PAQAD_DISABLE: is not a setting, so it is ignored. The nearest is PAQAD_DISABLED.',
    `${TEAM}:2: "stirct" is not a value of rule_compliance (expected: off, warn, strict). The nearest is strict. It counts as rule_compliance=strict.`,
    `${TEAM}:4: is not a key=value line. It counts as waivers=false.`,
  ]);
  expect(settings).toMatchObject({
    stages_mode: 'strict',
    rule_compliance: 'strict',
    waivers: false,
    paqad_enable: true,
  });
});

test('skip_version_check switches auto_update off, and PAQAD_DISABLED beats PAQAD_ENABLE', () => {
  const { read } = openShop();
  expect(read({ [LOCAL]: 'skip_version_check=true' })).toMatchObject({
    settings: { auto_update: false },
    messages: [],
  });
  expect(read({ [LOCAL]: 'skip_version_check=false' }).settings.auto_update).toBe(true);
  expect(read({}, { PAQAD_DISABLED: '1', PAQAD_ENABLE: 'true' }).settings.paqad_enable).toBe(false);
  expect(read({}, { PAQAD_DISABLED: 'perhaps' }).settings.paqad_enable).toBe(true);
  expect(read({ [LOCAL]: 'paqad_enable=false' }, { PAQAD_DISABLED: '0' }).settings.paqad_enable).toBe(false);
});

test("update_package comes from the user's own file alone, and only as a name", () => {
  const { read } = openShop();
  const elsewhere = read({ [TEAM]: 'update_package=a', [LOCAL]: 'update_package=b' }, { PAQAD_UPDATE_PACKAGE: 'c' });
  expect(elsewhere.settings.update_package).toBe('');
  expect(elsewhere.problems.map(({ problem }) => problem)).toEqual(['user-only', 'user-only', 'user-only']);
  expect(read({ [USER]: 'update_package=@acme/paqad' }).settings.update_package).toBe('@acme/paqad');
  for (const other of ['--global', 'acme/paqad', './paqad', 'paqad.tgz', 'paqad@1'])
    expect(read({ [USER]: `update_package=${other}` }).settings.update_package).toBe('');
});

test.each([
  '.config.policy.orig',
  '.config.policy~',
  '.config.policy.bak',
  '.config.policy copy',
  '.config.policy-old',
  '.config.policy_BACKUP_4711',
  '.config_REMOTE_4711.policy',
  '.config.orig',
])('the leftover %s is reported and not read', (name) => {
  const { settings, messages } = openShop().read({ [`.paqad/configs/${name}`]: 'stages_mode=off\npaqad_enable=false' });
  expect(settings).toMatchObject({ stages_mode: 'strict', paqad_enable: true });
  expect(messages).toEqual([expect.stringContaining(`${name}: looks like a backup`)]);
});

describe('a team file that cannot be read gives the strictest values', () => {
  const strictest = { stages_mode: 'strict', rule_compliance: 'strict', paqad_enable: true };
  test.each([
    ['has a merge conflict', '<<<<<<< HEAD\nstages_mode=strict\n=======\nstages_mode=off\n>>>>>>> other\n'],
    ['is not UTF-8 text', Buffer.from('\uFEFFrule_compliance=strict\r\n', 'utf16le')],
    ['is larger than 64 kB', 'stages_mode=off\n'.repeat(5000)],
  ])('when it %s', (cause, content) => {
    expect(openShop().read({ [TEAM]: content })).toMatchObject({
      settings: strictest,
      messages: [expect.stringContaining(cause)],
    });
  });

  test.each(['missing', '..'])('when it is a link to %s', (target) => {
    const { shop, read } = openShop();
    shop.write({ '.paqad/configs/.config.app': 'stages_mode=off' });
    symlinkSync(target, shop.path(TEAM));
    expect(read({})).toMatchObject({ settings: strictest, messages: [expect.stringContaining('cannot be read')] });
  });
});

const validPair = fc.constantFrom(...ENFORCED).chain((key) => {
  const words = kindOf(key).expects.includes(',') ? kindOf(key).expects.split(', ') : ['0', '50', '99999'];
  return fc.tuple(fc.constant(key), fc.constantFrom(...words));
});
const validPairs = fc.array(validPair, { maxLength: 6 });
const toText = (pairs: readonly (readonly string[])[]) => pairs.map((pair) => `${pair.join('=')}\n`).join('');
const listLooser = (before: Record<string, unknown>, after: Record<string, unknown>) =>
  ENFORCED.filter((key) => kindOf(key).rank!(after[key]) < kindOf(key).rank!(before[key]));

test("nothing outside the team's files loosens the team's values", () => {
  const { read } = openShop();
  const content = fc.oneof(validPairs.map(toText), fc.uint8Array(), fc.string());
  const property = fc.property(validPairs, content, content, validPairs, (team, user, local, variables) => {
    const floor = read({ [TEAM]: toText(team), [USER]: '', [LOCAL]: '' }).settings;
    const env = Object.fromEntries(variables.map(([key, value]) => [`PAQAD_${key.toUpperCase()}`, value]));
    expect(listLooser(floor, read({ [USER]: user, [LOCAL]: local }, env).settings)).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test('damage to one line of a team file is reported, and loosens nothing', () => {
  const { read } = openShop();
  const damage = fc.constantFrom(
    'KEY=VALUEx',
    'KEY: VALUE',
    'KEY VALUE',
    'KEY="VALUE',
    'KEY==VALUE',
    'export KEY',
    'KEY=“VALUE”',
  );
  const property = fc.property(validPairs, validPair, damage, (others, [key, value], form) => {
    const meant = read({ [TEAM]: toText([...others, [key, value]]) }).settings;
    const damaged = read({ [TEAM]: toText(others) + form.replace('KEY', key).replace('VALUE', value) });
    expect(listLooser(meant, damaged.settings)).toEqual([]);
    expect(damaged.messages).toEqual([expect.stringContaining(`${TEAM}:${others.length + 1}:`)]);
  });
  fc.assert(property, SEEDED);
});

test('a file reads the same whatever its mark, line endings, case, quotes, spaces and comments', () => {
  const { read } = openShop();
  const style = fc.record({
    mark: fc.constantFrom('', '\uFEFF'),
    end: fc.constantFrom('\n', '\r\n', '\r', '\n\n', '  # why, "really"\r\n'),
    space: fc.constantFrom('', ' ', '\t', '\u00A0'),
    quote: fc.constantFrom('', '"', "'"),
    prefix: fc.constantFrom('', 'export '),
    shouts: fc.boolean(),
  });
  const property = fc.property(validPairs, style, (pairs, { mark, end, space, quote, prefix, shouts }) => {
    const lines = pairs.map(([key, value]) => ['', prefix + key, '=', quote + value + quote, end].join(space)).join('');
    const { settings } = read({ [TEAM]: toText(pairs) });
    expect(read({ [TEAM]: mark + (shouts ? lines.toUpperCase() : lines) })).toMatchObject({ settings, messages: [] });
  });
  fc.assert(property, SEEDED);
});
