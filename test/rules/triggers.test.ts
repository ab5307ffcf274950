import { expect, test } from 'vitest';
import { matchesTrigger, readTriggers } from '../../src/rules/triggers.ts';

test.each([
  ['src/**/*.ts', 'src/a/b/c.ts', true],
  ['src/**/*.ts', 'src/c.ts', true],
  ['src/*.ts', 'src/a/c.ts', false],
  ['src/?.ts', 'src/c.ts', true],
  ['src/?.ts', 'src/cd.ts', false],
  ['*.sql', 'db/a.sql', true],
  ['api/', 'src/api/a.ts', true],
  ['app/[id]/*.tsx', 'app/[id]/page.tsx', true],
  ['app/[id]/*.tsx', 'app/i/page.tsx', false],
])('whether %s covers %s is %s', (trigger, path, expected) => {
  expect(matchesTrigger(trigger, path)).toBe(expected);
});

test.each([
  ['a trigger comment wins over code spans', '<!-- trigger: a/**, ./b/*.ts -->\nSee `docs/`.', ['a/**', 'b/*.ts']],
  ['braces are expanded', '<!-- trigger: src/*.{ts,tsx}, db/ -->', ['src/*.ts', 'src/*.tsx', 'db/']],
  ['path-like code spans are triggers', 'Keep `docs/` and `package.json` in step.', ['docs/', 'package.json']],
  ['other code is no trigger', 'No `console.log`, `a / b` or `https://example.com/`.', []],
  ['examples are no triggers', '```\n<!-- trigger: a/ -->\n```\nWrite `<!-- trigger: b/ -->`.', []],
  ['two stars mean always on', '<!-- trigger: ** -->\nSee `docs/`.', []],
])('%s', (_title, text, expected) => {
  expect(readTriggers(text)).toEqual(expected);
});
