import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wasCancelled } from '../../../src/hosts/gemini-cli/was-cancelled.ts';
import { writeScratchFiles } from '../../edits/scratch-files.ts';
import { openRecordings, PROJECT } from '../recorded.ts';

const { read, answer } = openRecordings('gemini-cli');

describe('reading', () => {
  test.each([
    ['SessionStart', { kind: 'session-start', source: 'startup', host: 'gemini-cli' }],
    ['SessionEnd', { kind: 'session-end' }],
    ['BeforeAgent', { kind: 'prompt', text: 'Do the task.', typed: true }],
    ['BeforeTool.write_file', { call: { edits: [{ kind: 'write', path: `${PROJECT}/src/new.ts` }] } }],
    ['BeforeTool.read_file', { call: { kind: 'read', path: `${PROJECT}/src/a.ts` } }],
    ['BeforeTool.run_shell_command-dir_path', { cwd: PROJECT, call: { kind: 'shell', cwd: `${PROJECT}/src` } }],
    ['BeforeTool.invoke_agent', { call: { kind: 'subagent', type: 'generalist' } }],
    ['BeforeTool.ask_user', { call: { questions: [{ text: 'Which database?', multiSelect: false }] } }],
    ['AfterTool.run_shell_command', { kind: 'after-tool', failed: false }],
    ['AfterTool.run_shell_command-failed', { failed: true }],
    ['AfterTool.read_file-error', { failed: true }],
    ['Notification.exec', { kind: 'host-prompt', summary: 'touch made.txt' }],
    ['Notification.edit', { summary: 'edit src/f_allow.ts' }],
    ['Notification.ask_user', { summary: 'a question' }],
    ['AfterAgent', { kind: 'turn-end', message: 'All done.' }],
  ])('%s is read', (name, event) => {
    expect(read(name)).toMatchObject(event);
  });

  test('context from the start of the session is no part of the prompt', () => {
    expect(read('BeforeAgent', { prompt: '<hook_context>a\nb</hook_context>\n\nGo.' }).text).toBe('Go.');
  });

  test.each([
    ['@src/a.ts', 'src/a.ts'],
    ['@/a.ts', 'a.ts'],
    ['@kept/a.ts', '@kept/a.ts'],
    ['%2Eenv', '.env'],
    ['100%.md', '100%.md'],
  ])('a write to %s lands in %s', (file_path, target) => {
    const cwd = writeScratchFiles({ '@kept': '' });
    const { call } = read('BeforeTool.write_file', { cwd, tool_input: { file_path, content: '' } });
    expect(call.edits[0].path).toBe(join(cwd, target));
  });

  test.each([
    [{}, false],
    [{ allow_multiple: true }, true],
    [{ expected_replacements: 2 }, true],
    [{ expected_replacements: 1 }, false],
  ])('a replacement with %j changes every occurrence: %s', (options, all) => {
    const cwd = writeScratchFiles({ a: 'x' });
    const tool_input = { file_path: 'a', old_string: 'x', new_string: 'y', ...options };
    expect(read('BeforeTool.replace', { cwd, tool_input }).call.edits).toMatchObject([{ path: join(cwd, 'a'), all }]);
  });

  test('a replacement in a file that Gemini would have to search for is unreadable', () => {
    const cwd = writeScratchFiles();
    expect(read('BeforeTool.replace', { cwd }).call).toMatchObject({
      kind: 'unreadable',
      cause: `there is no file ${cwd}/src/a.ts; give the file's absolute path`,
    });
  });

  test('a yes-or-no question gets its two options, and a text question none', () => {
    const questions = [
      { question: 'Ship?', type: 'yesno' },
      { question: 'Name?', type: 'text' },
    ];
    expect(read('BeforeTool.ask_user', { tool_input: { questions } }).call.questions).toMatchObject([
      { options: [{ label: 'Yes' }, { label: 'No' }] },
      { options: [] },
    ]);
  });
});

describe('replying', () => {
  test.each(['refuse', 'prompt'] as const)('%s denies the call and tells the person', (kind) => {
    expect(answer('BeforeTool.write_file', { action: { kind, reason: 'No.' }, context: 'c' })).toEqual({
      decision: 'deny',
      reason: 'No.',
      systemMessage: 'paqad: No.',
    });
  });

  test('a question is answered by a denial that gives the answer', () => {
    expect(answer('BeforeTool.ask_user', { action: { kind: 'answer', answers: [['SQLite']] } })).toEqual({
      decision: 'deny',
      reason: expect.stringContaining('Question: Which database?\nAnswer: SQLite'),
      systemMessage: 'Answered in paqad: SQLite',
    });
  });

  test('a turn is sent back by a denial', () => {
    const reply = answer('AfterAgent', { action: { kind: 'send-back', reason: 'Fix it.' } });
    expect(reply).toEqual({ decision: 'deny', reason: 'Fix it.' });
  });

  test('context names its event', () => {
    expect(answer('SessionStart', { context: 'c' })).toEqual({
      hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'c' },
    });
  });
});

describe('Esc', () => {
  const timestamp = '2027-01-02T14:47:57.686Z';
  const at = Date.parse(timestamp);
  const cancelled = { id: 'a', timestamp, type: 'info', content: 'Request cancelled.' };
  const writeTranscript = (...rows: object[]) =>
    join(writeScratchFiles({ chat: rows.map((row) => `${JSON.stringify(row)}\n`).join('') }), 'chat');

  test('a cancellation counts only if it came after the given time', () => {
    const path = writeTranscript({ content: 'x'.repeat(1_000_000) }, cancelled, { $set: { lastUpdated: timestamp } });
    expect([wasCancelled(path, at - 1), wasCancelled(path, at + 1)]).toEqual([true, false]);
  });

  test('the same words from the model are no cancellation', () => {
    expect(wasCancelled(writeTranscript({ ...cancelled, type: 'gemini' }, { args: cancelled }), 0)).toBe(false);
  });

  test('a missing transcript is no cancellation', () => {
    expect(wasCancelled(join(writeScratchFiles(), 'gone'), 0)).toBe(false);
  });
});
