import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  CREATE_ARGS,
  dropPacket,
  listPending,
  PENDING,
  RESOLVED,
  richPacket,
  smallPacket,
} from '../support/decisions.ts';
import { createWorld } from '../support/index.ts';
import { onboardedProject } from '../support/onboarded.ts';

async function setUp() {
  const project = await onboardedProject(createWorld());
  const decision = (...args: string[]) => project.paqad(['decision', ...args]);
  const list = async () => JSON.parse((await decision('list', '--json')).stdout);
  const resolved = (id: string) => JSON.parse(project.read(`${RESOLVED}/${id}.json`));
  return { project, decision, list, resolved };
}

test('a decision is created, listed, resolved and waited for', async () => {
  const { project, decision, list, resolved } = await setUp();
  const created = await project.paqad([
    ...CREATE_ARGS,
    '--recommendation',
    'table',
    '--trade-off',
    'redis=One more server',
  ]);
  const { id, path } = JSON.parse(created.stdout);
  expect(id).toMatch(/^D-[0-9A-Z]{26}$/);
  expect(path).toBe(project.path(`${PENDING}/${id}.json`));
  expect(await list()).toEqual([{ id, category: 'workflow-or-tool', title: 'Which queue?', status: 'pending' }]);
  expect((await decision('list')).stdout).toContain(`paqad decision resolve ${id} table  # Use a table (recommended)`);
  expect(await decision('wait', id, '--timeout', '0')).toMatchObject({ exitCode: 2 });

  const waiting = decision('wait', id);
  const answered = await decision('resolve', id, 'table', 'fewer', 'parts');
  expect(JSON.parse(answered.stdout)).toEqual({ path: project.path(`${RESOLVED}/${id}.json`), chosen: 'table' });
  expect(await waiting).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/table: Use a table\n.*fewer parts/),
  });
  expect(resolved(id)).toMatchObject({
    options: [{ trade_off: 'One more server' }, {}],
    status: 'resolved',
    chosen: 'table',
    rationale: 'fewer parts',
    resolved_by: expect.any(String),
    resolved_via: 'command line',
  });
  expect(await list()).toMatchObject([{ id, status: 'resolved', confirmed: true }]);
  const ledger = project.read(`.paqad/ledger/events/${new Date().toISOString().slice(0, 7)}.jsonl`);
  expect(ledger).toMatch(/decision-opened.*\n.*decision-resolved/);
});

test('a rich packet saved with a byte order mark keeps its shape when answered in own words', async () => {
  const { project, decision, resolved } = await setUp();
  dropPacket(project, 'D-7', `\uFEFF${richPacket('D-7')}\r\n`);
  await decision('resolve', 'D-7', 'ignored', '--other', 'Delete both');
  expect(resolved('D-7')).toMatchObject({
    confidence: 0.8,
    options: [{}, {}, { option_key: 'other', label: 'Delete both' }],
    human_response: { chosen_option_key: 'other', intent: 'explicit', responded_via: 'command line' },
  });
});

test.each([
  [['--category', 'ux-patern'], 'Did you mean "ux-pattern"?'],
  [['--option', 'redis=Again'], 'two options have the key "redis"'],
  [['--option', 'bare'], '--option needs key=text'],
  [['--recommendation', 'kafka'], '"kafka" is not the key of an option'],
  [['--title', ' '], '"title" must be a text'],
  [['--context', 'x'.repeat(100_000), '--title', 'y'.repeat(40_000)], 'larger than 128 kB'],
])('create refuses bad input (%#)', async (args, message) => {
  const { project } = await setUp();
  expect(await project.paqad([...CREATE_ARGS, ...args])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(message),
  });
  expect(project.has(PENDING)).toBe(false);
});

test('corrupt packets are listed with their causes, and can be discarded without being lost', async () => {
  const { project, decision, list } = await setUp();
  dropPacket(project, 'D-1', '{"id":');
  dropPacket(project, 'D-2', smallPacket('D-2', { options: [] }));
  dropPacket(project, 'D-3', smallPacket('D-3', { context: 'x'.repeat(300_000) }));
  symlinkSync(project.path('README.md'), project.path(`${PENDING}/D-4.json`));
  const causes = (await list()).map(({ corrupt }: { corrupt: string }) => corrupt).join('\n');
  expect(causes).toMatch(/not valid JSON.*\n"options" must list.*\n.*larger than 256 kB\n.*not a regular file/);
  expect((await decision('resolve', 'D-1', 'redis')).stderr).toContain('paqad decision discard D-1');

  for (const id of ['D-1', 'D-2', 'D-3', 'D-4']) await decision('discard', id);
  expect(await list()).toEqual([]);
  expect((await project.world.run(['grep', '-r', 'Which queue', project.path(PENDING)])).stdout).toContain(
    '.discarded/D-2',
  );
  expect(await decision('wait', 'D-1')).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('discarded') });
  dropPacket(project, 'D-1', '{"id":');
  expect(await list()).toHaveLength(1);
});

test('an id is never used as a path', async () => {
  const { project, decision } = await setUp();
  project.write({ 'outside.json': smallPacket('outside') });
  expect((await decision('resolve', '../../../outside', 'redis')).stderr).toContain("is not a decision's id");
  dropPacket(project, 'D-1', smallPacket('../../../outside', { asked_by: '../../x' }));
  await decision('resolve', 'D-1', 'redis');
  expect(project.has(`${RESOLVED}/D-1.json`)).toBe(true);
  expect(project.read('outside.json')).toBe(smallPacket('outside'));
});

test('of several who answer at once exactly one succeeds, and the others learn its answer', async () => {
  const { project, decision, resolved } = await setUp();
  dropPacket(project, 'D-1');
  const results = await Promise.all([1, 2, 3, 4].map((n) => decision('resolve', 'D-1', '--other', `Plan ${n}`)));
  const winner = `Plan ${results.findIndex(({ exitCode }) => exitCode === 0) + 1}`;
  expect(resolved('D-1').options[2].label).toBe(winner);
  expect(results.filter(({ stderr }) => stderr.includes('settled already') && stderr.includes(winner))).toHaveLength(3);
});

test('a packet left in pending/ beside its real answer no longer waits', async () => {
  const { project, decision, list } = await setUp();
  dropPacket(project, 'D-1');
  await decision('resolve', 'D-1', 'redis');
  dropPacket(project, 'D-1');
  expect(await list()).toMatchObject([{ id: 'D-1', status: 'resolved' }]);
  expect((await decision('resolve', 'D-1', 'table')).stderr).toMatch(/settled already.*Use Redis/);
  expect(listPending(project)).toEqual([]);
});

test("a file that a script put in resolved/ is never given as a person's answer", async () => {
  const { project, decision, list } = await setUp();
  dropPacket(project, 'D-1');
  project.write({ [`${RESOLVED}/D-1.json`]: smallPacket('D-1', { status: 'resolved', chosen: 'redis' }) });
  expect(await list()).toMatchObject([{ status: 'pending' }]);
  project.remove(`${PENDING}/D-1.json`);
  const waited = await decision('wait', 'D-1');
  expect(waited).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('nobody answered it through paqad') });
  expect(waited.stdout).not.toContain('Redis');
  expect(await list()).toMatchObject([{ status: 'resolved', confirmed: false }]);
});

test('status counts a pending decision as waiting', async () => {
  const { project } = await setUp();
  dropPacket(project, 'D-1');
  const { waiting } = JSON.parse((await project.paqad(['status', '--json'])).stdout);
  expect(waiting).toMatchObject([{ id: 'D-1', kind: 'decision', project: 'shop', summary: 'Which queue?' }]);
});

test('a recommendation that names no option is pointed out', async () => {
  const { project, decision } = await setUp();
  dropPacket(project, 'D-1', smallPacket('D-1', { recommendation: 'Table.' }));
  expect((await decision('list')).stdout).toContain('It recommends "Table.", which is not the key of an option.');
});

test('an answer that is rewritten after it was listed is no longer confirmed', async () => {
  const { project, decision, list } = await setUp();
  dropPacket(project, 'D-1');
  await decision('resolve', 'D-1', 'redis');
  expect(await list()).toMatchObject([{ confirmed: true }]);
  const path = `${RESOLVED}/D-1.json`;
  project.write({ [path]: project.read(path).replace('"chosen": "redis"', '"chosen": "table"') });
  expect(await list()).toMatchObject([{ confirmed: false }]);
});
