import { expect, test } from 'vitest';
import { readConfig } from '../../src/config/resolve.ts';
import { readChecks } from '../../src/trust/profile.ts';
import { createWorld } from '../support/index.ts';
import { readTree } from '../support/tree.ts';

const STUB = 'Open `.paqad/framework-path.txt` first.\n\nAdapter:\ncodex-cli\n';
const hook = (command: string) => ({ hooks: [{ type: 'command', command }] });
const OLD_HOOK = hook('node "/home/dev/.paqad-ai/current/hooks/stage-writer.mjs"');
const workflow = (mode: string) => ({
  'docs/instructions/workflows/feature-development.yaml': `stages:\n  checks:\n    rule_compliance:\n      mode: ${mode}\n`,
});
const KEPT = {
  '.paqad/project-profile.yaml': 'commands:\n  test: pnpm test\n  lint: pnpm lint\n  format: pnpm format\n',
  '.paqad/ledger/feature-evidence/1/stage-evidence.jsonl': '{}\n',
  '.paqad/decisions/pending/D-1.json': '{}',
  '.paqad/.config': 'auto_update=false\n',
  'package.json': '{"scripts":{"test":"jest","lint":"eslint --fix ."}}',
  ...workflow('strict'),
};

test("paqad-ai's hooks and entry text are replaced in place, and everything else stays", async () => {
  const shop = createWorld().project('shop', {
    ...KEPT,
    '.paqad/framework-path.txt': '~/.paqad-ai/current\n',
    '.paqad/.gitignore': 'secrets.env\n',
    'AGENTS.md': `# Codex Entry Framework\n\n${STUB}\nOur own advice.\n`,
    'CLAUDE.md': `Above\n\n<!-- >>> paqad-ai managed entry stub (do not edit between markers) >>> -->\n${STUB}<!-- <<< paqad-ai managed entry stub <<< -->\nBelow\n`,
  });
  shop.write({
    '.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: [hook('mine'), OLD_HOOK, OLD_HOOK] } }),
  });
  expect((await shop.paqad(['join'])).stderr).toContain('run `paqad onboard` instead');

  const { stdout } = await shop.paqad(['onboard']);
  const tree = readTree(shop);
  expect(tree).toMatchObject(KEPT);
  expect(tree['.paqad/providers.txt']).toBe('claude-code\ncodex-cli\n');
  expect(tree['.paqad/.gitignore']).toContain('secrets.env');
  expect(Object.values(tree).join()).not.toMatch(/paqad-ai|Adapter:/);
  expect(tree['CLAUDE.md']).toMatch(/^Above\n\n<!-- >>> paqad managed[^]*-->\nBelow\n$/);
  expect(tree['AGENTS.md']).toMatch(/^Our own advice\.\n\n<!-- >>> paqad managed/);
  expect(JSON.parse(shop.read('.claude/settings.json')).hooks.PreToolUse).toMatchObject([hook('mine'), {}]);
  expect(readChecks(shop.root)).toEqual([{ name: 'test', command: 'pnpm test' }]);
  expect(stdout).toContain('`pnpm lint` is not used as a check');
  expect(readConfig(shop.root, {}).settings.rule_compliance).toBe('strict');
  await shop.paqad(['onboard']);
  expect(readTree(shop)).toEqual(tree);
});

test.each([
  ['off', 'warn', 'warn'],
  ['warn', 'strict', 'strict'],
  ['strict', 'off', 'strict'],
  ['off', '[', 'strict'],
])('team setting %s and workflow mode %s give rule_compliance=%s', async (team, mode, wanted) => {
  const shop = createWorld().project('shop', {
    '.paqad/framework-path.txt': '~/.paqad-ai/current\n',
    '.paqad/configs/.config.rag': `rule_compliance=${team}`,
    ...workflow(mode),
  });
  await shop.paqad(['onboard', '--providers', 'cursor']);
  expect(readConfig(shop.root, {}).settings.rule_compliance).toBe(wanted);
});
