import { describe, expect, test } from 'vitest';
import { claudeCode } from '../../../src/hosts/claude-code/adapter.ts';
import { openRecordings, PROJECT } from '../recorded.ts';

const { load, read, answer } = openRecordings('claude-code');

describe('reading', () => {
  test.each([
    ['SessionStart.startup', { kind: 'session-start', source: 'startup', host: 'claude-code', cwd: PROJECT }],
    ['SessionStart.clear', { source: 'clear' }],
    ['SessionStart.compact', { source: 'compact' }],
    ['SessionStart.resume', { source: 'resume' }],
    ['SessionEnd.prompt_input_exit', { kind: 'session-end' }],
    ['UserPromptSubmit', { kind: 'prompt', text: 'Read the port from the environment.', typed: true }],
    ['UserPromptSubmit.task-notification', { kind: 'prompt', typed: false }],
    ['PreToolUse.Bash', { kind: 'before-tool', call: { kind: 'shell', command: 'npm test', cwd: PROJECT } }],
    ['PreToolUse.Read', { call: { kind: 'read', path: `${PROJECT}/src/app.js` } }],
    ['PreToolUse.Edit', { call: { edits: [{ kind: 'replace', oldText: '3000', all: false }] } }],
    ['PreToolUse.NotebookEdit', { call: { edits: [{ cellId: 'c1', source: 'print(2)', mode: 'replace' }] } }],
    ['PreToolUse.Agent', { call: { kind: 'subagent', type: 'paqad-planning' } }],
    [
      'PreToolUse.Write.in-subagent',
      { subagent: { type: 'paqad-planning' }, call: { edits: [{ content: '# Plan\n' }] } },
    ],
    [
      'PermissionRequest.ExitPlanMode',
      { kind: 'permission', call: { kind: 'plan', text: expect.stringMatching(/^# Add/) } },
    ],
    ['PermissionRequest.AskUserQuestion', { call: { questions: [{ header: 'Database' }, { multiSelect: true }] } }],
    ['PostToolUse.Bash', { kind: 'after-tool', failed: false }],
    ['PostToolUseFailure.Bash', { kind: 'after-tool', failed: true }],
    ['PostToolBatch', { kind: 'calls-settled', calls: [{ tool: 'Edit', id: 'toolu_2030f46a24570ee4b1cb9b6c' }] }],
    ['Notification.permission_prompt', { kind: 'host-prompt', summary: 'Claude needs your permission' }],
    ['Notification.idle_prompt', { kind: 'idle' }],
    ['Stop.first', { kind: 'turn-end', message: 'Hello again.', backgroundAgents: 0 }],
    ['Stop.background-task', { backgroundAgents: 1 }],
    ['Interrupt.permission_denied', { kind: 'interrupt' }],
    ['PreCompact', { kind: 'compact' }],
    ['SubagentStart', { kind: 'subagent-start' }],
    ['SubagentStop', { kind: 'subagent-stop', message: 'The plan is in docs/plan.md.' }],
  ])('%s is read', (name, event) => {
    expect(read(name)).toMatchObject(event);
  });

  test.each(['ConfigChange', 'PostCompact', 'SubagentStop.compaction'])('%s is ignored', (name) => {
    expect(read(name)).toBeUndefined();
  });

  test('payloads from other programs that run these hooks are ignored', () => {
    const foreign = (fields: object) => read('PreToolUse.Write', { prompt_id: undefined, ...fields });
    expect(foreign({ cursor_version: '2.0' })).toBeUndefined();
    expect(foreign({ timestamp: '2027-01-02T13:37:35Z' })).toBeUndefined();
    expect(claudeCode.readEvent(openRecordings('codex-cli').load('PreToolUse.Bash'))).toBeUndefined();
  });

  test('a new field in Claude Code’s own payload does not hide the call', () => {
    expect(read('PreToolUse.Write', { timestamp: 1 }).call.kind).toBe('edit');
  });

  test.each([
    [null, '"file_path" is missing'],
    [{ file_path: 7, content: '' }, '"file_path" is not text'],
    [{ file_path: '', content: '' }, '"file_path" is empty'],
    [{ file_path: 'a\0b', content: '' }, 'a path holds a NUL character'],
    [{ file_path: 'a' }, '"content" is missing'],
  ])('a write of %j is unreadable because %s', (tool_input, cause) => {
    expect(read('PreToolUse.Write', { tool_input }).call).toMatchObject({ kind: 'unreadable', cause });
  });

  test('the MultiEdit of older releases is a list of replacements', () => {
    const edits = [
      { old_string: 'a', new_string: 'b' },
      { old_string: 'c', new_string: '', replace_all: true },
    ];
    const { call } = read('PreToolUse.Edit', { tool_name: 'MultiEdit', tool_input: { file_path: 'x', edits } });
    expect(call.edits).toMatchObject([
      { path: `${PROJECT}/x`, all: false },
      { oldText: 'c', all: true },
    ]);
  });

  test('a malformed question is left to the host', () => {
    expect(read('PreToolUse.AskUserQuestion', { tool_input: { questions: [{}] } }).call.kind).toBe('other');
  });
});

describe('replying', () => {
  test.each([
    [{ kind: 'allow' }, { permissionDecision: 'allow' }],
    [
      { kind: 'refuse', reason: 'No.' },
      { permissionDecision: 'deny', permissionDecisionReason: 'No.' },
    ],
    [
      { kind: 'prompt', reason: 'Sure?' },
      { permissionDecision: 'ask', permissionDecisionReason: 'Sure?' },
    ],
  ] as const)('%j before a tool is a permission decision', (action, fields) => {
    expect(answer('PreToolUse.Bash', { action, context: 'c', notice: 'n' })).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: 'c', ...fields },
      systemMessage: 'n',
    });
  });

  test('a permission request is allowed or denied, and nothing else rides along', () => {
    expect(answer('PermissionRequest.Bash', { action: { kind: 'allow' }, context: 'c' })).toEqual({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
    });
    const { decision } = answer('PermissionRequest.Bash', {
      action: { kind: 'refuse', reason: 'No.' },
    }).hookSpecificOutput;
    expect(decision).toEqual({ behavior: 'deny', message: 'No.' });
  });

  test('approving a plan echoes its input', () => {
    const name = 'PermissionRequest.ExitPlanMode';
    const { decision } = answer(name, { action: { kind: 'allow' } }).hookSpecificOutput;
    expect(decision).toEqual({ behavior: 'allow', updatedInput: load(name).tool_input });
  });

  test('answers are keyed by the question’s text', () => {
    const name = 'PermissionRequest.AskUserQuestion';
    const reply = answer(name, { action: { kind: 'answer', answers: [['SQLite'], ['Lint', 'Tests']] } });
    expect(reply.hookSpecificOutput.decision.updatedInput).toEqual(load('PostToolUse.AskUserQuestion').tool_input);
  });

  test('a turn is sent back by a block, and never by context', () => {
    expect(answer('Stop.first', { action: { kind: 'send-back', reason: 'Fix it.' } })).toEqual({
      decision: 'block',
      reason: 'Fix it.',
    });
    expect(answer('Stop.first', { context: 'c', notice: 'n' })).toEqual({ systemMessage: 'n' });
  });
});

test('only a subagent’s permission request hides the dialog while it is held', () => {
  expect(claudeCode.hidesPromptWhileHeld(read('PermissionRequest.Write.in-subagent'))).toBe(true);
  expect(claudeCode.hidesPromptWhileHeld(read('PermissionRequest.Write'))).toBe(false);
});
