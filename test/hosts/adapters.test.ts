import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import { summarizeCall } from '../../src/hosts/describe-call.ts';
import { openRecordings, PROJECT } from './recorded.ts';

describe.each([
  { host: 'claude-code', edit: 'PreToolUse.Write' },
  { host: 'codex-cli', edit: 'PreToolUse.apply_patch-add' },
  { host: 'gemini-cli', edit: 'BeforeTool.write_file' },
] as const)('$host', ({ host, edit }) => {
  const { read, answer } = openRecordings(host);

  test('what is not a known event of a session reads as nothing', () => {
    for (const payload of [null, 7, 'text', [], {}]) expect(ADAPTERS[host].readEvent(payload)).toBeUndefined();
    expect(read(edit, { hook_event_name: 'SomethingNew' })).toBeUndefined();
    expect(read(edit, { session_id: undefined })).toBeUndefined();
  });

  test('an edit with any input is either read or unreadable', () => {
    const field = fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary-ascii' }));
    const input = fc.oneof(fc.jsonValue(), fc.record({ file_path: field, content: field, command: field }));
    const property = fc.property(input, (tool_input) => {
      const { call } = read(edit, { tool_input });
      expect(['edit', 'unreadable']).toContain(call.kind);
      expect(summarizeCall(call, PROJECT)).toMatch(/^.+$/);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('an empty reply is silence', () => {
    expect(answer(edit, {})).toBeUndefined();
  });

  test('a refusal with a blank reason still gives one', () => {
    const reply = answer(edit, { action: { kind: 'refuse', reason: ' \n' } });
    expect(reply.reason ?? reply.hookSpecificOutput.permissionDecisionReason).toMatch(/^Refused in paqad/);
  });
});

test('Claude Code names its own process', () => {
  expect(ADAPTERS['claude-code'].findProcess({ CLAUDE_PID: '4242' })).toEqual({ pid: 4242 });
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  const adapters = new URL('../../src/hosts/adapters.ts', import.meta.url).href;
  const HOOK = `import('${adapters}').then(({ ADAPTERS }) => console.log(JSON.stringify(ADAPTERS['codex-cli'].findProcess({}))))`;
  const host = `console.log(process.pid); child_process.execSync('"$NODE" --import tsx -e "$HOOK"; true', { stdio: 'inherit' })`;

  test.each([
    ['exec', false],
    ['app-server', true],
  ])('the host is found past its shell, and `%s` is shared: %s', (command, shared) => {
    const env = { PATH: process.env.PATH, NODE: process.execPath, HOOK };
    const [pid, found] = execFileSync(process.execPath, ['-e', host, command], { env, encoding: 'utf8' }).split('\n');
    expect(JSON.parse(found!)).toEqual({ pid: Number(pid), shared });
  });
});
