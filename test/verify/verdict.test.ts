import { expect, test } from 'vitest';
import { decideWord } from '../../src/verify/verdict.ts';

const check = (status, more = {}) => ({ kind: 'check', name: 'test', status, ...more }) as const;
const finding = (status, more = {}) => ({ kind: 'finding', name: 'stages', status, ...more }) as const;

test.each([
  ['no items', [], {}, 'Inconclusive'],
  ['findings alone', [finding('pass')], {}, 'Inconclusive'],
  ['a pass with a warning', [check('pass'), finding('warn')], {}, 'Safe to merge'],
  ['a check still running', [check('pass'), check('running')], {}, 'Inconclusive'],
  ['a failure beside a doubt', [check('inconclusive'), finding('fail')], {}, 'Needs your attention'],
  ['a waived condition', [check('pass'), finding('warn', { waived: true })], {}, 'Inconclusive'],
  ['a waived failure', [check('fail')], { waived: { at: 1, why: '' } }, 'Needs your attention'],
  ['a stale pass', [check('pass')], { stale: 'edited' }, 'Inconclusive'],
])('the word for %s', (_name, items, marks, word) => {
  expect(decideWord(items, marks)).toBe(word);
});
