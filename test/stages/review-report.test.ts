import { expect, test } from 'vitest';
import { readReviewReport } from '../../src/stages/review-report.ts';

test.each([
  'No blockers.',
  'Read the diff; no blockers or security issues found.',
  'Blockers: none',
  '**Blockers:** None found.',
  'Blocker: n/a\nSecurity: no concerns',
  '## Blockers\n\nNone.\n\n## Notes\n- rename total',
  '## Blockers\n- none',
  "I didn't find any blockers.",
  'There are 0 blockers and no known vulnerabilities.',
  'One non-blocker: a long name.',
  'The earlier blocker is fixed.',
  'Fixed the blocker from the last review.',
  '## Blockers\nThere are no blockers.\n## Security\n- input is escaped',
  'Works with an ad blocker.',
  'Security: none. Tests cover the empty cart.',
  'Checked security and speed.',
  'No blockers, regressions, style problems or security issues.',
])('%j reports nothing', (note) => {
  expect(readReviewReport([note])).toEqual({ blockers: [], security: [], inconclusive: false });
});

test.each([
  ['Blocker: no input validation', 'no input validation'],
  ['Blocker: none of the totals are rounded', 'none of the totals are rounded'],
  ['Looks fine. BLOCKER: drops the last item', 'drops the last item'],
  ['- **Blocker**: drops the last item\r\n', 'drops the last item'],
  ['1. [blocker] drops the last item', 'drops the last item'],
  [String.raw`Read it.\nBlocker: drops the last item`, 'drops the last item'],
  ['### Blockers\n\n- drops the last item\n\n### Minor\n- a long name', 'drops the last item'],
  ['### Blockers\n\nIt drops the last item.', 'It drops the last item.'],
  ['Found one blocker in the total', 'Found one blocker in the total'],
  ['No style issues, but a blocker remains', 'a blocker remains'],
  ['The test does not pass and that is a blocker', 'The test does not pass and that is a blocker'],
  ['I have not fixed the blocker', 'I have not fixed the blocker'],
])('%j reports a blocker', (note, blocker) => {
  expect(readReviewReport([note]).blockers).toEqual([blocker]);
});

test('a security finding is kept apart from blockers', () => {
  expect(readReviewReport(['No blockers.\nSecurity: the id reaches SQL unescaped'])).toEqual({
    blockers: [],
    security: ['the id reaches SQL unescaped'],
    inconclusive: false,
  });
});

test("paqad-ai's review JSON is read by its severities and its verdict", () => {
  const read = (review) => readReviewReport(['A note.', JSON.stringify({ summary: 'Not sure.', ...review })]);
  const findings = [
    { severity: 'blocker', description: 'drops an item', file: 'cart.ts' },
    { severity: 'minor', description: 'a long name' },
  ];
  expect(read({ verdict: 'safe-to-merge', findings }).blockers).toEqual(['cart.ts: drops an item']);
  expect(read({ verdict: 'safe-to-merge', findings: findings.slice(1) }).blockers).toEqual([]);
  expect(read({ verdict: 'needs-attention', findings: [] }).blockers).toEqual(['Not sure.']);
  expect(read({ verdict: 'inconclusive' }).inconclusive).toBe(true);
});
