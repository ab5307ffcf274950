import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeScratchFiles } from '../../edits/scratch-files.ts';
import { openRecordings, PROJECT } from '../recorded.ts';

const { load, read, answer } = openRecordings('codex-cli');

describe('reading', () => {
  test.each([
    ['SessionStart.resume', { kind: 'session-start', source: 'resume', host: 'codex-cli' }],
    ['UserPromptSubmit', { kind: 'prompt', text: 'Do the task.', typed: true }],
    ['PreToolUse.Bash-workdir', { call: { kind: 'shell', command: 'ls; exit 3', cwd: `${PROJECT}/src` } }],
    ['PreToolUse.apply_patch-subagent', { subagent: { type: 'default' }, call: { kind: 'edit' } }],
    ['PreToolUse.spawn_agent', { call: { kind: 'subagent', type: 'default' } }],
    ['PreToolUse.request_user_input', { call: { questions: [{ text: 'Which database?', header: 'Database' }] } }],
    [
      'PreToolUse.request_user_input_async',
      { call: { questions: [{ options: [{ label: 'SQLite' }, { label: 'Postgres' }] }] } },
    ],
    ['PermissionRequest.Bash', { kind: 'permission', call: { description: 'Write a file outside the project?' } }],
    ['PostToolUse.apply_patch', { kind: 'after-tool', failed: false }],
    ['Stop', { kind: 'turn-end', message: 'All done.', backgroundAgents: 0 }],
    ['SubagentStop', { kind: 'subagent-stop', message: 'Reviewed.' }],
    ['Interrupt', { kind: 'interrupt' }],
  ])('%s is read', (name, event) => {
    expect(read(name)).toMatchObject(event);
  });

  test('a patch of several files lists each with its absolute path', () => {
    expect(read('PreToolUse.apply_patch-multi').call.edits).toMatchObject([
      { kind: 'write', path: `${PROJECT}/docs/notes.md`, content: '# Notes\n' },
      { kind: 'patch', path: `${PROJECT}/src/a.ts` },
      { kind: 'patch', path: `${PROJECT}/src/c.ts`, moveTo: `${PROJECT}/lib/c.ts` },
      { kind: 'delete', path: `${PROJECT}/src/old.ts` },
    ]);
  });

  test('a broken patch is unreadable, with the cause', () => {
    const { call } = read('PreToolUse.apply_patch-add', { tool_input: { command: 'diff --git' } });
    expect(call).toMatchObject({ kind: 'unreadable', cause: 'the patch must start with "*** Begin Patch"' });
  });

  test('an exit code marks a patch as failed, but is only output for a command', () => {
    const tool_response = 'Exit code: 1\nWall time: 0 seconds';
    expect(read('PostToolUse.apply_patch', { tool_response }).failed).toBe(true);
    expect(read('PostToolUse.Bash', { tool_response }).failed).toBe(false);
  });

  test('the permission request for a patch made after `cd` names the file that will be written', () => {
    vi.stubEnv('HOME', writeScratchFiles());
    onTestFinished(() => void vi.unstubAllEnvs());
    const { tool_input } = load('PreToolUse.apply_patch-from-shell');
    const readRequestedPath = () => read('PermissionRequest.apply_patch', { tool_input }).call.edits[0].path;

    const before = read('PreToolUse.apply_patch-from-shell');
    expect(before).toMatchObject({ cwd: PROJECT, call: { edits: [{ path: `${PROJECT}/src/via-cd.ts` }] } });
    expect(readRequestedPath()).toBe(`${PROJECT}/src/via-cd.ts`);

    read('PreToolUse.apply_patch-add', { tool_input });
    expect(readRequestedPath()).toBe(`${PROJECT}/via-cd.ts`);
  });
});

describe('replying', () => {
  test.each(['refuse', 'prompt'] as const)('%s denies the call and repeats the reason as context', (kind) => {
    expect(answer('PreToolUse.Bash', { action: { kind, reason: 'No.' }, context: 'More.' })).toEqual({
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'deny',
        permissionDecisionReason: 'No.',
        additionalContext: 'No.\n\nMore.',
      },
    });
  });

  test('allowing a call is silence, because Codex rejects a bare allow', () => {
    expect(answer('PreToolUse.Bash', { action: { kind: 'allow' } })).toBeUndefined();
  });

  test('half an emoji never reaches the JSON', () => {
    const reply = answer('PreToolUse.Bash', { action: { kind: 'refuse', reason: '😀\uD83D' }, notice: '\uDE00' });
    expect(JSON.stringify(reply)).not.toMatch(/\\ud/);
    expect(reply.hookSpecificOutput.permissionDecisionReason).toBe('😀\uFFFD');
  });

  test('a permission request gets a decision and no context', () => {
    expect(answer('PermissionRequest.Bash', { action: { kind: 'allow' }, context: 'c' })).toEqual({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
    });
    expect(answer('PermissionRequest.Bash', { action: { kind: 'refuse', reason: 'No.' } })).toEqual({
      hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', message: 'No.' } },
    });
  });

  test('a question is answered by a denial that gives the answer', () => {
    const reply = answer('PreToolUse.request_user_input', { action: { kind: 'answer', answers: [['SQLite']] } });
    expect(reply.hookSpecificOutput).toMatchObject({
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringContaining('Question: Which database?\nAnswer: SQLite'),
    });
  });

  test('a turn is sent back without the specific output that Codex rejects there', () => {
    const reply = answer('Stop', { action: { kind: 'send-back', reason: 'Fix it.' }, context: 'c', notice: 'n' });
    expect(reply).toEqual({ decision: 'block', reason: 'Fix it.', systemMessage: 'n' });
  });
});
