import { expect, test } from 'vitest';
import { findAdded } from '../../src/rules/scripts/added-findings.ts';

/** Finds every line that holds "bad", and quotes its place. */
function judge(files: Record<string, string>) {
  const findings = Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((content, index) => {
      const finding = { file, line: index + 1, message: `Bad at ${file}:${index + 1}`, ruleId: 'RL-0001' };
      return content.includes('bad') ? [{ ...finding, severity: 'high', kind: 'deterministic' } as const] : [];
    }),
  );
  return { contents: new Map(Object.entries(files)), findings };
}

test.each([
  ['shifted lines add nothing', { 'a.js': 'x\nbad' }, { 'a.js': 'y\nz\nx\n  bad' }, []],
  ['a partial fix adds nothing', { 'a.js': 'bad 1\nx\nbad 2' }, { 'a.js': 'x\nbad 2' }, []],
  ['a line rewritten where it stood adds nothing', { 'a.js': 'x\nbad(a)\ny' }, { 'a.js': 'w\nx\nbad(b)\ny' }, []],
  ['a moved line adds nothing', { 'a.js': 'bad\nx\ny' }, { 'a.js': 'x\ny\nbad' }, []],
  ['a renamed file adds nothing', { 'a.js': 'bad' }, { 'b.js': 'bad' }, []],
  ['of two equal lines the new one is added', { 'a.js': 'x\ny\nbad' }, { 'a.js': 'bad\nx\ny\nbad' }, ['a.js:1']],
  ['a fix does not pay for a new fault elsewhere', { 'a.js': 'bad(a)\nx\ny' }, { 'a.js': 'x\ny\nbad(b)' }, ['a.js:3']],
  ['a copy is added', { 'a.js': 'bad' }, { 'a.js': 'bad', 'b.js': 'bad' }, ['b.js:1']],
])('%s', (_title, before, after, expected) => {
  expect(findAdded(judge(before), judge(after)).map(({ file, line }) => `${file}:${line}`)).toEqual(expected);
});
