import { expect, test, vi } from 'vitest';
import { appendToJournal } from '../../src/journal/files.ts';
import { openJournal } from '../../src/journal/reader.ts';
import { createWorld } from '../support/index.ts';

const session = { key: 's', host: 'claude-code', root: '/shop', project: 'shop', enforcement: 'inbox' } as const;

test('a second reader folds only what is new, and reaches the same state as a fresh fold', () => {
  const { home } = createWorld();
  vi.stubEnv('HOME', home.root);
  for (let count = 0; count < 300; count++) appendToJournal(session, { type: 'prompt', text: `prompt ${count}` });
  expect(openJournal().catchUp()).toBe(300);
  appendToJournal(session, { type: 'turn-end', message: 'Done.' });

  const resumed = openJournal();
  expect(resumed.catchUp()).toBe(1);
  home.write({ '.local/state/paqad/journal-checkpoint.json': 'damaged' });
  const fresh = openJournal();
  expect(fresh.catchUp()).toBe(301);
  expect(resumed.sessions.get('s')).toEqual(fresh.sessions.get('s'));
});
