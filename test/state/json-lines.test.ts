import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { appendRow, readRows } from '../../src/state/json-lines.ts';
import { createWorld } from '../support/index.ts';

function readAll(path, offset = 0) {
  const rows: any[] = [];
  return { offset: readRows(path, offset, (row) => rows.push(row)), rows };
}

test('a torn line costs no row but its own', () => {
  const path = createWorld().path('new/rows.jsonl');
  appendRow(path, { n: 1 });
  appendFileSync(path, '{"v":1,"n":');
  const first = readAll(path);
  appendRow(path, { n: 2 });
  expect([...first.rows, ...readAll(path, first.offset).rows].map(({ n }) => n)).toEqual([1, 2]);
});

test('rows longer than a chunk are read whole', () => {
  const path = createWorld().path('rows.jsonl');
  const texts = ['é'.repeat(700_000), 'short', '語'.repeat(2_000_000)];
  for (const text of texts) appendRow(path, { text });
  expect(readAll(path).rows.map(({ text }) => text.length)).toEqual(texts.map((text) => text.length));
});

test('rows of a newer format are not guessed at', () => {
  const path = createWorld().path('rows.jsonl');
  appendRow(path, { v: 2 });
  expect(() => readAll(path)).toThrow('newer paqad (format 2)');
});
