import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { mergeHooks } from '../../src/setup/merge-hooks.ts';

// `npx vitest run test/setup/hook-table.test.ts --update` writes the files again.
test.each([
  ['claude-code', 'settings-hooks.json'],
  ['codex-cli', 'settings-hooks.codex.json'],
  ['gemini-cli', 'settings-hooks.gemini.json'],
] as const)('contrib holds what install writes for %s', async (host, file) => {
  const written = mergeHooks('{}\n', host, buildHookTable(host, undefined, 'linux'));
  await expect(written).toMatchFileSnapshot(`../../contrib/${file}`);
});

test('events that can hold get an hour, in the unit of each host, and say what they wait for', () => {
  const holding = HOST_IDS.flatMap((host) =>
    [...buildHookTable(host)]
      .filter(([, { statusMessage, name }]) => (statusMessage ?? name) === 'Waiting for paqad')
      .map(([event, { timeout }]) => [event, timeout]),
  );
  const hour = [
    ['PreToolUse', 3600],
    ['PermissionRequest', 3600],
    ['Stop', 3600],
  ];
  expect(holding).toEqual([...hour, ...hour, ['BeforeTool', 3_600_000], ['AfterAgent', 3_600_000]]);
});
