import type { DemoProject } from './script.ts';

const PACKAGE = '{ "type": "module" }\n';

const CART = `export function total(items) {
  return items.reduce((sum, item) => sum + item.cents * item.count, 0);
}
`;

const CART_TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from '../src/cart.js';

test('a total is never below zero', () => {
  assert.ok(total([{ cents: 300, count: 1 }], 500) >= 0);
});
`;

const PRICE = 'export const format = (cents) => `$${cents / 100}`;\n';

const PRICE_IN_PROGRESS = `export function format(cents, currency = 'USD') {
  return new Intl.NumberFormat('en', { style: 'currency', currency }).format(cents / 100);
}
`;

const ORDERS = `import { clamp } from './legacy.js';

export function listOrders(orders, query) {
  const limit = clamp(query.limit, 1, 100);
  return orders.slice(0, limit);
}

export function findOrder(orders, id) {
  return orders.find((order) => order.id === id);
}
`;

const ORDERS_TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { findOrder } from '../src/orders.js';

test('an order is found by its id', () => {
  assert.deepEqual(findOrder([{ id: 7 }], 7), { id: 7 });
});
`;

export const PROJECTS: readonly DemoProject[] = [
  {
    name: 'shop',
    host: 'claude-code',
    branch: 'coupons',
    testCommand: 'node --test',
    files: { 'package.json': PACKAGE, 'src/cart.js': CART, 'test/cart.test.js': CART_TEST, 'src/price.js': PRICE },
    uncommitted: { 'src/price.js': PRICE_IN_PROGRESS },
  },
  {
    name: 'api',
    host: 'codex-cli',
    branch: 'paging',
    mode: 'step',
    files: {
      'package.json': PACKAGE,
      'src/orders.js': ORDERS,
      'src/legacy.js': 'export const clamp = (n, low, high) => Math.min(high, Math.max(low, n));\n',
      'test/orders.test.js': ORDERS_TEST,
    },
  },
  {
    name: 'site',
    host: 'gemini-cli',
    branch: 'main',
    files: { 'news.md': '# News\n\n- Coupons are coming.\n' },
  },
];
