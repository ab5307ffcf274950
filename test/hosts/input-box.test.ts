import { expect, test } from 'vitest';
import { readInputBox } from '../../src/hosts/input-box.ts';

const RULE = '─'.repeat(40);
const cursor = (text: string) => `\x1b[7m${text}\x1b[0m`;
const dim = (text: string) => `\x1b[2m${text}\x1b[0m`;
const GEMINI_HINT = `${cursor(' ')} Type your message or @path/to/file`;

test.each([
  ['claude-code', `❯\u00a0${cursor(' ')}`, true],
  ['claude-code', `❯\u00a0${cursor('T')}${dim('ry "fix the build"')}`, true],
  ['claude-code', `❯\u00a0${cursor('d')}`, false],
  ['claude-code', `❯\u00a0\x1b[38;5;2mgreen draft`, false],
  ['claude-code', `! ${cursor(' ')}`, undefined],
  ['codex-cli', `› ${dim('Ask Codex to do anything')}`, true],
  ['codex-cli', '› Ask Codex to do anything', false],
  ['codex-cli', '!', undefined],
  ['gemini-cli', ` > ${GEMINI_HINT}`, true],
  ['gemini-cli', ` * ${cursor('d')}raft`, false],
  ['gemini-cli', ` ! ${cursor(' ')} Type your shell command`, undefined],
] as const)('on %s the row %j is an empty prompt: %s', (host, row, isEmpty) => {
  expect(readInputBox(host, { rows: [RULE, row, RULE], cursorRow: 1 })?.isEmpty).toBe(isEmpty);
});

test('a draft that starts with a blank line is no empty prompt', () => {
  expect(readInputBox('claude-code', { rows: [RULE, '❯ ', '  draft', RULE], cursorRow: 1 })).toBeUndefined();
  expect(readInputBox('claude-code', { rows: [RULE, '❯ ', '  ', RULE], cursorRow: 2 })?.isEmpty).toBe(false);
});

test('a prompt that a dead agent left above the shell is none', () => {
  expect(readInputBox('claude-code', { rows: [RULE, '❯ ', RULE, '$ ', ''], cursorRow: 3 })).toBeUndefined();
});

test('a running turn shows as busy', () => {
  const rows = ['◦ Working (0s • esc to interrupt)', '', RULE, '› ', RULE];
  expect(readInputBox('codex-cli', { rows, cursorRow: 3 })?.isBusy).toBe(true);
});
