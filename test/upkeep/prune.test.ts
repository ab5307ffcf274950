import { readdirSync, utimesSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { journalFileName } from '../../src/journal/files.ts';
import { STATE_FOLDER } from '../../src/state/paths.ts';
import { DAY_MS, stampPath, takeTurn } from '../../src/upkeep/stamp.ts';
import { Folder } from '../support/folder.ts';
import { createWorld, startSession } from '../support/index.ts';

const daysAgo = (days: number) => Date.now() - days * DAY_MS;
const journal = (days: number) => `journal/${journalFileName(daysAgo(days))}`;

afterEach(() => void vi.unstubAllEnvs());

function age(path: string, days: number) {
  const below = path.includes('sessions') ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [];
  for (const each of [path, ...below.map((name) => `${path}/${name}`)])
    utimesSync(each, daysAgo(days) / 1000, daysAgo(days) / 1000);
}

test('a job is due once in its interval', () => {
  vi.stubEnv('HOME', createWorld().home.root);
  expect([takeTurn('a', DAY_MS), takeTurn('a', DAY_MS), takeTurn('b', DAY_MS, 'later')]).toEqual([true, false, false]);
  age(stampPath('b'), 1.1);
  expect([takeTurn('b', DAY_MS, 'later'), takeTurn('b', DAY_MS, 'later')]).toEqual([true, false]);
});

test("a session start a day later removes what is past the user's history_days, and keeps the rest", async () => {
  const world = createWorld();
  const shop = world.project();
  const state = new Folder(world.home.path(STATE_FOLDER));
  world.home.write({ '.config/paqad/config': 'history_days=10' });
  const quiet = await startSession(shop);
  const errors = [11, 9].map((days) => `${JSON.stringify({ v: 1, at: daysAgo(days) })}\n`);
  const live = `sessions/claude-code-${quiet.id}`;
  state.write({
    [`${live}/loaded/agent.json`]: '',
    [journal(11)]: '',
    [journal(9)]: '',
    'sessions/gone/inbox/a.json': '',
    'sessions/resumable/inbox/a.json': '',
    'patch-folders/old': '',
    'patch-folders/new': '',
    'errors.jsonl': errors.join(''),
  });
  const ages = { 'sessions/gone': 11, 'sessions/resumable': 9, [live]: 11, 'patch-folders/old': 2, 'stamps/prune': 2 };
  for (const [name, days] of Object.entries(ages)) age(state.path(name), days);

  await startSession(shop, 'claude-code', { env: { PAQAD_HISTORY_DAYS: '1' } });
  await expect.poll(() => state.has('patch-folders/old')).toBe(false);
  expect([journal(11), 'sessions/gone'].filter((name) => state.has(name))).toEqual([]);
  expect([journal(9), 'sessions/resumable', live, 'patch-folders/new'].filter((name) => !state.has(name))).toEqual([]);
  expect(state.read('errors.jsonl')).toBe(errors[1]);
});

test('a quiet session that is still running outlasts the journal file that holds its rows', async () => {
  const world = createWorld();
  const state = new Folder(world.home.path(STATE_FOLDER));
  await startSession(world.project());
  state.write({ [journal(40)]: state.read(journal(0)), [journal(1)]: '', [journal(0)]: '' });
  expect(await world.paqad(['prune'])).toMatchObject({ exitCode: 0 });
  expect(state.has(journal(40))).toBe(false);
  expect((await world.paqad(['status'])).stdout).toContain('1 session');
});

test('old verdicts and review comments are removed, unless their session still runs', async () => {
  const world = createWorld();
  const state = new Folder(world.home.path(STATE_FOLDER));
  const live = `claude-code-${(await startSession(world.project())).id}`;
  const filesOf = (key: string) => [`checkouts/shop-1/reviews/${key}.json`, `verdicts/${key}.1.verdict.json`];
  for (const [key, days] of Object.entries({ gone: 31, recent: 29, [live]: 31 })) {
    for (const name of filesOf(key)) {
      state.write({ [name]: '{}' });
      age(state.path(name), days);
    }
  }
  expect(await world.paqad(['prune'])).toMatchObject({ exitCode: 0 });
  expect(['gone', 'recent', live].flatMap(filesOf).filter((name) => !state.has(name))).toEqual(filesOf('gone'));
});
