import type { Question } from '../hosts/event.ts';
import { GATED_SCENES } from './gated-scenes.ts';
import type { Scene } from './script.ts';

const QUESTIONS: readonly Question[] = [
  {
    header: 'Stacking',
    text: 'May a customer use several coupons on one order?',
    multiSelect: false,
    options: [
      { label: 'One per order', description: 'The best coupon wins' },
      { label: 'Stack them', description: 'Each applies to what is left' },
    ],
  },
  {
    header: 'Kinds',
    text: 'Which kinds of coupon do you need?',
    multiSelect: true,
    options: [
      { label: 'Percentage', description: '10% off the total' },
      { label: 'Fixed amount', description: '$5 off the total' },
      { label: 'Free shipping', description: 'Above a minimum order' },
    ],
  },
];

const PLAN = `# Coupons at checkout

## Your choices
{answers}

## Steps
1. Write the rules down in \`docs/coupons.md\`.
2. Subtract the discount in \`total()\`, **never below zero**:
   \`\`\`js
   Math.max(0, sum - discount)
   \`\`\`
3. Test an expired coupon and an empty cart.

> Prices stay in whole cents.`;

const PAGING_PATCH = `*** Add File: src/paging.js
+const MAX_LIMIT = 100;
+
+// A cursor is the id of the last row.
+export function page(rows, { after = 0, limit = 20 }) {
+  const size = Math.min(limit, MAX_LIMIT);
+  const items = rows.filter((row) => row.id > after).slice(0, size);
+  return { items, next: items.at(-1)?.id ?? null };
+}
*** Update File: src/orders.js
@@
-import { clamp } from './legacy.js';
+import { page } from './paging.js';
@@
 export function listOrders(orders, query) {
-  const limit = clamp(query.limit, 1, 100);
-  return orders.slice(0, limit);
+  return page(orders, query);
 }
*** Delete File: src/legacy.js`;

/** What the demo plays. To show a new card, add a scene whose calls raise it. */
export const STORY: readonly Scene[] = [
  {
    caption: 'Demo: scripted agents, scratch files.',
    turns: [
      {
        project: 'api',
        prompt: 'Do the order tests pass?',
        calls: [
          { kind: 'read', path: 'test/orders.test.js' },
          {
            kind: 'shell',
            command: 'node --test && git status --short',
            description: 'Run the tests outside the sandbox?',
            needsPermission: true,
          },
        ],
        closingMessage: 'The order tests pass.',
      },
      {
        project: 'shop',
        prompt: 'Plan coupons for the checkout',
        delayMs: 2000,
        calls: [
          { kind: 'shell', command: 'paqad load' },
          { kind: 'question', questions: QUESTIONS },
          { kind: 'plan', text: PLAN },
        ],
        closingMessage: 'The plan is approved.',
      },
    ],
  },
  {
    caption: 'In step mode, every edit waits.',
    turns: [
      {
        project: 'api',
        prompt: 'Page the order list with a cursor',
        calls: [
          { kind: 'read', path: 'src/orders.js' },
          { kind: 'patch', text: PAGING_PATCH },
          { kind: 'shell', command: 'node --test' },
        ],
        closingMessage: 'Orders are paged, in 3 files.',
      },
    ],
  },
  ...GATED_SCENES,
  {
    caption: 'Gemini asks only in its own window.',
    turns: [
      {
        project: 'site',
        prompt: 'Tag the release',
        calls: [
          { kind: 'read', path: 'news.md' },
          { kind: 'shell', command: 'git tag v1.2.0', needsPermission: true },
        ],
        closingMessage: 'Tagged v1.2.0.',
      },
    ],
  },
];
