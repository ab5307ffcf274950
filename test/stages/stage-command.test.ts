import { expect, test } from 'vitest';
import { readOpenChange } from '../../src/stages/open-change.ts';
import { changeOf } from '../support/cleared.ts';
import { createWorld, startSession } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

const setUp = async (files?) => {
  const shop = await onboardedProject(createWorld(), { files });
  const stage = (...args) => shop.paqad(['stage', ...args]);
  return { shop, stage, open: () => readOpenChange(shop.root, undefined) };
};

test('stages are recorded with no hooks at all, from a note or an artifact', async () => {
  const { stage, open } = await setUp({ 'spec.md': '\uFEFFIt sums.\r\nIt rounds.\r\n' });
  expect((await stage('end', 'planning', '--title', 'Cart', '--issue', '#7', '--note', 'Add it.')).stdout).toBe(
    'Recorded the end of planning for #7 Cart (full lane). Next: specification.',
  );
  const { stdout } = await stage('end', 'specification', '--artifact', 'spec.md', '--json');
  expect(JSON.parse(stdout).missing).toEqual(['development', 'review', 'checks', 'documentation_sync']);
  expect(open()?.stages.specification).toMatchObject({ content: 'It sums.\nIt rounds.', artifacts: ['spec.md'] });
});

test.each([
  [['end', 'planning'], 'The planning stage needs content'],
  [['end', 'review', '--note', ' '], 'The review stage needs content'],
  [['end', 'planning', '--artifact', 'empty.md'], 'The artifact empty.md is empty.'],
  [['end', 'planning', '--artifact', 'gone.md'], 'The artifact gone.md does not exist.'],
  [['end', 'planning', '--artifact', '../home/x'], 'is outside'],
  [['end', 'planning', '--note', 'x'.repeat(20_001)], 'the limit is 20000'],
  [['end', 'coding'], 'Allowed choices are planning,'],
  [['start', 'planning', '--change', 'C-1'], 'There is no change C-1'],
  [['start', 'planning', '--session', 'gone'], 'No hook has seen a session gone'],
])('bad input %# is refused with its cause, and writes nothing', async (args, cause) => {
  const { shop, stage } = await setUp({ 'empty.md': '\n' });
  expect(await stage(...args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(cause) });
  expect(shop.has('.paqad/ledger')).toBe(false);
});

test('a new title starts a new change, and the same title does not', async () => {
  const { stage, open } = await setUp();
  await stage('start', 'planning', '--title', 'Cart');
  const id = open()?.id;
  await stage('end', 'planning', '--title', 'Cart', '--note', 'Add it.');
  expect(open()?.id).toBe(id);
  await stage('start', 'planning', '--title', 'Tax');
  expect(open()).toMatchObject({ title: 'Tax', stages: { planning: { status: 'active', recorded: false } } });
});

test('a change that was developed in the full lane cannot drop to the fast one', async () => {
  const { stage } = await setUp();
  await stage('end', 'development');
  expect((await stage('end', 'planning', '--lane', 'fast', '--note', 'Small.')).stdout).toContain('(full lane)');
});

test('only a later review withdraws a blocker', async () => {
  const { stage, open } = await setUp();
  expect((await stage('end', 'review', '--note', 'Blocker: drops an item')).stdout).toContain('1 blocker');
  await stage('start', 'review', '--note', 'Looking again.');
  await stage('end', 'review');
  expect(open()?.stages.review.report?.blockers).toEqual(['drops an item']);
  await stage('end', 'review', '--note', 'No blockers.');
  expect(open()?.stages.review.report?.blockers).toEqual([]);
});

test('--session records for the session that it names', async () => {
  const { shop, stage } = await setUp();
  const session = await startSession(shop, 'gemini-cli');
  await stage('end', 'planning', '--note', 'Add it.', '--session', session.id);
  expect(changeOf(session)?.stages.planning.recorded).toBe(true);
});

test('nothing is written in a project that is not onboarded', async () => {
  const shop = createWorld().project();
  expect((await shop.paqad(['stage', 'start', 'planning'])).stderr).toContain('does not use paqad');
  expect(shop.has('.paqad')).toBe(false);
});

test('the checks stage shows as done only once the checks have passed', async () => {
  const shop = await onboardedProject(createWorld(), { checks: { test: 'node -e 0' } });
  const status = () => readOpenChange(shop.root, undefined)?.stages.checks.status;
  await shop.paqad(['stage', 'end', 'planning', '--lane', 'fast', '--note', 'Add it.']);
  shop.write({ 'src/a.js': 'a\n' });
  expect((await shop.paqad(['stage', 'end', 'checks'])).stdout).toMatch(/^Recorded the end of checks.*checks run/);
  expect(status()).toBe('pending');
  await shop.paqad(['checks', 'run']);
  expect(status()).toBe('done');
  await shop.paqad(['stage', 'end', 'checks']);
  expect(status()).toBe('done');
});
