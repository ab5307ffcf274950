import { expect, test } from 'vitest';
import { fingerprintCall, summarizeCall } from '../../src/hosts/describe-call.ts';
import { openRecordings, PROJECT } from './recorded.ts';

const claude = openRecordings('claude-code');
const codex = openRecordings('codex-cli');

test('each Claude Code call keeps one fingerprint of its own through all its events', () => {
  const tools = ['Bash', 'Edit', 'Write', 'Write.in-subagent', 'NotebookEdit', 'AskUserQuestion', 'ExitPlanMode'];
  const fingerprintAll = (event: string) => tools.map((tool) => fingerprintCall(claude.read(`${event}.${tool}`).call));
  const before = fingerprintAll('PreToolUse');
  expect(new Set(before).size).toBe(tools.length);
  expect(fingerprintAll('PermissionRequest')).toEqual(before);
  expect(fingerprintAll('PostToolUse')).toEqual(before);
  expect(fingerprintCall(claude.read('PostToolBatch').calls[0])).toBe(before[1]);
});

test('a command keeps its fingerprint when the folder moves or a description is added', () => {
  const call = { kind: 'shell', tool: 'Bash', command: 'cd src', cwd: PROJECT } as const;
  expect(fingerprintCall({ ...call, cwd: `${PROJECT}/src`, description: 'Move' })).toBe(fingerprintCall(call));
});

test('the order of keys does not count, and their values do', () => {
  const fingerprint = (input: unknown) => fingerprintCall({ kind: 'other', tool: 'WebFetch', input });
  expect(fingerprint({ a: 1, b: { c: 2, d: 3 } })).toBe(fingerprint({ b: { d: 3, c: 2 }, a: 1 }));
  expect(fingerprint({ a: 1 })).not.toBe(fingerprint({ a: 2 }));
});

test('huge writes differ by their start, their end or their length', () => {
  const body = 'x'.repeat(20_000_000);
  const fingerprints = [`a${body}`, `b${body}`, `a${body}x`, `a${body}y`].map((content) =>
    fingerprintCall({ kind: 'edit', tool: 'Write', edits: [{ kind: 'write', path: '/a', content }] }),
  );
  expect(new Set(fingerprints).size).toBe(4);
});

test.each([
  ['npm test', claude.read('PreToolUse.Bash')],
  ['cd a && ls', claude.read('PreToolUse.Bash', { tool_input: { command: '\ncd a &&\n  ls\n' } })],
  ['read src/app.js', claude.read('PreToolUse.Read')],
  ['plan Add a health route', claude.read('PreToolUse.ExitPlanMode')],
  ['agent paqad-planning', claude.read('PreToolUse.Agent')],
  ['github create_issue', claude.read('PreToolUse.Bash', { tool_name: 'mcp__github__create_issue' })],
  ['ask Which database?', codex.read('PreToolUse.request_user_input')],
  ['edit docs/notes.md and 4 more', codex.read('PreToolUse.apply_patch-multi')],
  ['delete src/new.ts', codex.read('PreToolUse.apply_patch-delete')],
  ['edit /home/dev/outside2.txt', codex.read('PermissionRequest.apply_patch')],
])('a call is summed up as "%s"', (phrase, { call }) => {
  expect(summarizeCall(call, PROJECT)).toBe(phrase);
});
