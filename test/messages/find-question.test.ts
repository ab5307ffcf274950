import { expect, test } from 'vitest';
import { findClosingQuestion } from '../../src/messages/find-question.ts';

test.each([
  'Shall I push it?',
  '**Shall I push it?**',
  'Shall I rename `a?.b` too? 🙂',
  'Shall I push it? If so, name the branch.',
  'Shall I push it? (yes/no)',
  'Shall I push it?\nI would wait for the review.',
  'Which do you want?\n1. Redis\n2. A table',
  'Two questions:\n1. Which port?\n2. Which user?',
  '要我继续吗？',
])('a message that ends with %j asks that', (question) => {
  expect(findClosingQuestion(`The cart is done.\r\n\r\n${question}\n`)).toBe(question);
});

test.each([
  'Why did it fail? The cache was stale.',
  'Why did it fail?\n\nThe cache was stale. It works now.',
  'What changed?\n- The cart\n- Its tests',
  'Use this:\n```sql\nSELECT * FROM carts WHERE id = ?\nwhy?\n```',
  'Use this:\n```\nreally?',
  'The field is now `name?`',
  'See https://example.com/search?q=cart',
  'The dialog now says:\n> Are you sure?',
  'The dialog now says "Are you sure?"',
  '## What next?',
  'Done. Let me know if you need more.',
  '',
])('%j asks nothing', (message) => {
  expect(findClosingQuestion(message)).toBeUndefined();
});
