import { expect, test } from 'vitest';
import type { HostId } from '../../src/hosts/event.ts';
import { buildSamplePayload } from '../../src/hosts/sample-payloads.ts';
import { createWorld, type World } from '../support/index.ts';
import { countJournalRows } from '../support/journal.ts';

const ENTRIES = [[], ['--project']];

function stop(world: World, host: HostId) {
  const payload = buildSamplePayload({ host, sessionId: 'one', cwd: world.root }, { kind: 'turn-end', text: 'Done.' });
  return (entry: string[]) => world.paqad(['hook', host, ...entry], { input: JSON.stringify(payload) });
}

test('three identical events that reach two entries at once are handled three times', async () => {
  const world = createWorld();
  const results = await Promise.all([...ENTRIES, ...ENTRIES, ...ENTRIES].map(stop(world, 'codex-cli')));
  expect(countJournalRows(world)).toEqual({ 'turn-end': 3 });
  expect(results).toEqual(Array.from(results, () => ({ exitCode: 0, stdout: '', stderr: '' })));
});

test('a change of options does not make an entry stand down for itself', async () => {
  const world = createWorld();
  const send = stop(world, 'codex-cli');
  await send([]);
  await send(['--deadline-secs', '60']);
  expect(countJournalRows(world)).toEqual({ 'turn-end': 2 });
});

test.for(ENTRIES)('an entry that runs alone handles every repeat: %j', async (entry) => {
  const world = createWorld();
  const send = stop(world, 'codex-cli');
  await send(entry);
  await send(entry);
  expect(countJournalRows(world)).toEqual({ 'turn-end': 2 });
});

test('an event is handled when its claim cannot be written', async () => {
  const world = createWorld();
  world.home.write({ '.local/state/paqad/sessions/codex-cli-one/claims': 'in the way' });
  await stop(world, 'codex-cli')([]);
  expect(countJournalRows(world)).toEqual({ 'turn-end': 1 });
});
