import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { buildHookTable } from '../../src/setup/hook-table.ts';
import { findHandlers, mergeHooks } from '../../src/setup/merge-hooks.ts';
import { parseSettings } from '../../src/setup/settings-file.ts';

const table = buildHookTable('claude-code');
const ours = table.get('PreToolUse')!;
const theirs = { type: 'command', command: 'lint' };
const add = (text: string) => mergeHooks(text, 'claude-code', table);
const remove = (text: string) => mergeHooks(text, 'claude-code', new Map());
const withGroups = (...groups: object[]) => JSON.stringify({ hooks: { PreToolUse: groups } });
const readGroups = (text: string) => parse(text).hooks.PreToolUse;

test.each([
  '{}\n',
  '{"a":1}',
  '{"hooks":{"Stop":[{"hooks":[{"command":"lint"}]}]}}',
  '{\r\n\t"a": [1,2] // why\r\n}\r\n',
  '// top\n{\n    "hooks": {\n        // none yet\n    }\n}\n',
  '{\n  "hooks": {\n    "Stop": [\n      { "hooks": [] } /* mine */\n      // more later\n    ]\n  }\n}',
])('adding and then removing gives back every byte of %j', (text) => {
  expect(findHandlers(add(text), 'claude-code')).toHaveLength(table.size);
  expect(remove(add(text))).toBe(text);
});

test('any layout keeps its values and comments, and a second merge changes nothing', () => {
  const tokens = JSON.stringify({
    a: 1,
    hooks: { Stop: [{ hooks: [theirs] }], PreToolUse: [{ hooks: [{ command: 'x' }] }] },
  }).split(/(?<=[{[,:])|(?=[}\],])/);
  const gap = fc.constantFrom('', '', ' ', '\n', '\r\n\t', '/* c */', ' // c\n');
  fc.assert(
    fc.property(
      fc.array(gap, { minLength: tokens.length, maxLength: tokens.length }),
      fc.constantFrom(...HOST_IDS),
      (gaps, host) => {
        const text = tokens.map((token, index) => gaps[index] + token).join('');
        const added = mergeHooks(text, host, buildHookTable(host));
        expect(mergeHooks(added, host, buildHookTable(host))).toBe(added);
        const removed = mergeHooks(added, host, new Map());
        parseSettings(removed);
        expect(parse(removed)).toEqual(parse(text));
        expect(removed.match(/[/*] c/g)).toEqual(text.match(/[/*] c/g));
      },
    ),
  );
});

test("paqad's group goes after the user's, in the file's own indentation and line ending", () => {
  const text = JSON.stringify(parse(withGroups({ hooks: [theirs] })), undefined, '\t').replaceAll('\n', '\r\n');
  expect(readGroups(add(text))).toEqual([{ hooks: [theirs] }, { hooks: [ours] }]);
  expect(add(text)).toBe(JSON.stringify(parse(add(text)), undefined, '\t').replaceAll('\n', '\r\n'));
});

test('an outdated handler is renewed where it stands and keeps its options, and its duplicate goes', () => {
  const old = { type: 'command', command: 'paqad hook claude-code --deadline-secs 90', timeout: 5 };
  const merged = add(withGroups({ hooks: [old, theirs] }, { hooks: [ours] }, { hooks: [theirs] }));
  const renewed = { ...ours, command: `${ours.command} --deadline-secs 90` };
  expect(readGroups(merged)).toEqual([{ hooks: [renewed, theirs] }, { hooks: [theirs] }]);
});

test('a handler that a matcher hides some tools from moves to a group without one', () => {
  const merged = add(withGroups({ matcher: 'Edit', hooks: [theirs, ours] }));
  expect(readGroups(merged)).toEqual([{ matcher: 'Edit', hooks: [theirs] }, { hooks: [ours] }]);
});

test("a command that only mentions paqad is the user's own", () => {
  const text = withGroups({ hooks: [{ command: 'paqad status' }, { command: 'paqad hook claude-code && lint' }] });
  expect(remove(text)).toBe(text);
});

test('on Codex, the groups after a removed one keep the place by which they are trusted', () => {
  const text = withGroups({ hooks: [buildHookTable('codex-cli').get('PreToolUse')] }, { hooks: [theirs] });
  expect(readGroups(mergeHooks(text, 'codex-cli', new Map()))).toEqual([{ hooks: [] }, { hooks: [theirs] }]);
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', 'line 3, column 3: comma expected'],
  ['{"a": 1,}', 'line 1, column 9: property name expected'],
  ['[]', 'line 1, column 1: the settings must be a JSON object'],
  ['{"hooks": []}', 'line 1, column 11: "hooks" must be an object, not array'],
  ['{"hooks": {"Stop": "x"}}', 'line 1, column 20: "Stop" must be an array, not string'],
  ['{"hooks": {},\n"hooks": {}}', 'line 2, column 1: "hooks" appears twice'],
])('%j is refused with its line and cause', (text, message) => {
  expect(() => add(text)).toThrow(message);
});
