import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePatch } from '../../src/edits/parse-patch.ts';
import { proposeEdit, proposeEdits } from '../../src/edits/propose.ts';
import { wrapPatch, writeScratchFiles } from './scratch-files.ts';

const CLAUDE = { habits: { deletesLineBreak: true } };
const GEMINI = { habits: { keepsFileStyle: true } };

function propose(before: string | undefined, edit: any) {
  return proposeEdit({ path: join(writeScratchFiles(before === undefined ? {} : { f: before }), 'f'), ...edit });
}

function replace(oldText: string, newText: string, options = {}) {
  return { kind: 'replace', oldText, newText, all: false, ...options };
}

test.each([
  ['`$&` stays text', 'a b', replace('a', "$& $' $1"), "$& $' $1 b"],
  ['every occurrence is replaced on request', 'a a', replace('a', 'b', { all: true }), 'b b'],
  ['a CRLF file matches LF text and stays CRLF', 'a\r\nb\r\n', replace('a\nb', 'x\ny'), 'x\r\ny\r\n'],
  ['a byte order mark stays', '\uFEFFa\n', replace('a', 'z'), '\uFEFFz\n'],
  ['empty old text creates a file', undefined, replace('', 'new'), 'new'],
  ['Claude Code deletes the line break too', 'a\nb\nc\n', replace('b', '', CLAUDE), 'a\nc\n'],
  ['Claude Code leaves mixed endings', 'a\r\nb\nc\n', replace('c', 'C', CLAUDE), 'a\r\nb\nC\n'],
  ['Gemini CLI turns mixed endings into CRLF', 'a\r\nb\n', replace('b', 'B', GEMINI), 'a\r\nB\r\n'],
  ['Gemini CLI keeps the final newline', 'a\nb\n', replace('b\n', 'B', GEMINI), 'a\nB\n'],
  ['Gemini CLI overwrites a CRLF file with CRLF', 'a\r\n', { kind: 'write', content: 'b\n', ...GEMINI }, 'b\r\n'],
  ['a deleted file holds nothing', 'a', { kind: 'delete' }, undefined],
])('%s', (_, before, edit, after) => {
  expect(propose(before, edit)).toEqual({ before, after });
});

test.each([
  ['a', replace('b', 'c'), 'The old text was not found exactly.'],
  ['a a', replace('a', 'c'), 'The old text occurs 2 times.'],
  ['a', replace('', 'c'), 'The file already has content.'],
  [undefined, replace('a', 'c'), 'The file does not exist.'],
  ['{', { kind: 'notebook', cellId: 'c1', source: 'c', mode: 'replace' }, 'The notebook has no such cell.'],
])('an edit that does not match %j changes nothing and says why', (before, edit, cause) => {
  expect(propose(before, edit)).toMatchObject({
    after: before,
    excerpt: { newText: 'c' },
    note: expect.stringContaining(cause),
  });
});

test.each([
  ['replace', 'c1', ['new', 'two']],
  ['replace', 'cell-1', ['one', 'new']],
  ['insert', 'c1', ['one', 'new', 'two']],
  ['insert', undefined, ['new', 'one', 'two']],
  ['delete', 'c1', ['two']],
])('a notebook %s at %s leaves the cells %j', (mode, cellId, sources) => {
  const notebook = JSON.stringify({ cells: [{ id: 'c1', source: ['one'] }, { source: 'two' }] });
  const { after } = propose(notebook, { kind: 'notebook', mode, cellId, source: 'new' });
  expect(JSON.parse(after!).cells.flatMap((cell: any) => cell.source)).toEqual(sources);
});

test('what is not a regular file is not read', () => {
  expect(proposeEdit({ kind: 'write', path: writeScratchFiles(), content: 'x' })).toEqual({
    before: '',
    after: 'x',
    note: 'What the file holds now is not shown: it is not a regular file.',
  });
});

test('later edits of a call see what earlier ones leave, also after a move', () => {
  const root = writeScratchFiles({ a: '1\n', b: 'lost\n' });
  const patch = wrapPatch(
    '*** Update File: a',
    '*** Move to: b',
    '-1',
    '+2',
    '*** Update File: b',
    '-2',
    '+3',
    '*** Add File: a',
    '+4',
  );
  expect(proposeEdits(parsePatch(patch, root))).toMatchObject([
    { before: '1\n', after: '2\n', note: 'The move overwrites an existing file.' },
    { before: '2\n', after: '3\n' },
    { before: undefined, after: '4\n' },
  ]);
});
