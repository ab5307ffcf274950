import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyHunks } from '../../src/edits/apply-hunks.ts';
import { listEditedPaths } from '../../src/edits/file-edit.ts';
import { parsePatch } from '../../src/edits/parse-patch.ts';
import { wrapPatch } from './scratch-files.ts';

const SEEDED = { seed: 2, numRuns: 500 };
const ADD = wrapPatch('*** Add File: a', '+x');
const anyLine = fc.oneof(
  fc.string(),
  fc.constantFrom('', '@@', '@@ x', '*** End Patch', '*** Delete File: a', '*** End of File', '*** Move to: b'),
);

function patchText(text: string, ...lines: string[]) {
  const [edit] = parsePatch(wrapPatch('*** Update File: f', ...lines), '/p');
  return edit?.kind === 'patch' ? applyHunks(text, edit.hunks) : expect.unreachable();
}

test.each([
  ['CRLF', ADD.replaceAll('\n', '\r\n')],
  ['blank lines around it', `\n\n${ADD}\n\n`],
  ['a heredoc around it', `<<'EOF'\n${ADD}\nEOF\n`],
  ['padded markers', ' *** Begin Patch \n  *** Add File: a \u0085\n+x\n *** End Patch'],
  ['an environment', wrapPatch('*** Environment ID: local', '*** Add File: a', '+x')],
  ['two end markers', `${ADD}\n*** End Patch`],
])('a patch with %s reads like a plain one', (_, patch) => {
  expect(parsePatch(patch, '/p')).toEqual([{ kind: 'write', path: '/p/a', content: 'x\n' }]);
});

test.each([
  ['', 'the patch must start with "*** Begin Patch"'],
  ['*** Begin Patch\n*** Delete File: a', 'the patch must end with "*** End Patch"'],
  [wrapPatch(), 'the patch names no file'],
  [wrapPatch('*** Copy File: a'), 'found "*** Copy File: a"'],
  [wrapPatch('*** Add File: a', 'x'), 'unexpected line "x" under "*** Add File: a"'],
  [wrapPatch('*** Update File: a', '*** Move to: b'), 'the update of a has a hunk with no lines'],
  [wrapPatch('*** Update File: a', '-x', 'y'), 'line "y" in the update of a must start with a space, "+" or "-"'],
])('%j is rejected with its cause', (patch, cause) => {
  expect(() => parsePatch(patch, '/p')).toThrow(cause);
});

// Each result is what Codex CLI 0.177.4 writes.
test.each([
  ['keeps CRLF', 'a\r\nb\r\n', [' a', '-b', '+B', '+C'], 'a\r\nB\r\nC\r\n'],
  ['ends the last line', 'a\nb', ['-a', '+A'], 'A\nb\n'],
  ['keeps the indent of loosely matched context', '  a\nb\n', [' a', '-b', '+X'], '  a\nX\n'],
  ['matches plain punctuation to typographic', 'x—y\n', ['-x-y', '+z'], 'z\n'],
  ['prefers an exact match to an earlier loose one', ' a\na\n', ['-a', '+z'], ' a\nz\n'],
  ['matches below its anchor', 'a\nb\na\n', ['@@ b', '-a', '+z'], 'a\nb\nz\n'],
  ['matches at the end of the file', 'a\na\n', ['-a', '+z', '*** End of File'], 'a\nz\n'],
  ['appends what has no context', 'a\nb\n', ['@@ a', '+X'], 'a\nb\nX\n'],
  ['takes a blank last line for the final newline', 'a\n', ['-a', '+z', ''], 'z\n'],
  ['fails when the text is missing', 'a\n', ['-b'], undefined],
  ['fails when hunks are out of order', 'a\nb\n', ['-b', '@@', '-a'], undefined],
])('an update %s', (_, before, lines, after) => {
  expect(patchText(before, ...lines)).toBe(after);
});

test('an added file holds exactly its lines, even those that look like markers', () => {
  const property = fc.property(fc.array(anyLine), (lines) => {
    const edits = parsePatch(wrapPatch('*** Add File: a', ...lines.map((line) => `+${line}`)), '/p');
    expect(edits).toEqual([{ kind: 'write', path: '/p/a', content: lines.map((line) => `${line}\n`).join('') }]);
  });
  fc.assert(property, SEEDED);
});

test('a hunk over the whole file turns its old lines into its new ones', () => {
  const rows = fc.array(fc.tuple(fc.constantFrom(' ', '+', '-'), anyLine), { minLength: 1 });
  const property = fc.property(rows, fc.constantFrom('\n', '\r\n'), (hunk, ending) => {
    const joinWithout = (skipped: string) =>
      `top${ending}${hunk.flatMap(([sign, line]) => (sign === skipped ? [] : [line + ending])).join('')}`;
    expect(patchText(joinWithout('+'), ' top', ...hunk.map((row) => row.join('')))).toBe(joinWithout('-'));
  });
  fc.assert(property, SEEDED);
});

test('whatever surrounds a header, the patch is rejected or names that file', () => {
  const noise = fc.array(fc.oneof(anyLine, fc.constantFrom('+x', '-x', '*** Update File: u')), { maxLength: 3 });
  const listPaths = (patch: string) => {
    try {
      return listEditedPaths(parsePatch(patch, '/p'));
    } catch (error) {
      expect(error).not.toBeInstanceOf(TypeError);
      return 'rejected';
    }
  };
  const property = fc.property(noise, noise, (above, below) => {
    const paths = listPaths(wrapPatch(...above, '*** Delete File: .env', ...below));
    expect(paths === 'rejected' || paths.includes('/p/.env')).toBe(true);
  });
  fc.assert(property, SEEDED);
});
