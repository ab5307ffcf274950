import { expect, test } from 'vitest';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import { HOST_IDS } from '../../src/hosts/event.ts';
import { buildSamplePayload, readSampleReply } from '../../src/hosts/sample-payloads.ts';

const WRITE = { kind: 'before-tool', id: 'one', call: { kind: 'write', path: 'a.txt', content: 'a\nb\n' } } as const;

test.each(HOST_IDS)('a sample edit of %s is read as an edit, and its refusal as a refusal', (host) => {
  const payload = buildSamplePayload({ host, sessionId: 's', cwd: '/shop' }, WRITE);
  const event = ADAPTERS[host].readEvent(payload)!;
  expect(event).toMatchObject({ call: { edits: [{ kind: 'write', path: '/shop/a.txt', content: 'a\nb\n' }] } });
  const action = { kind: 'refuse', reason: 'No.' } as const;
  expect(readSampleReply(JSON.stringify(ADAPTERS[host].writeReply(event, { action }, payload)))).toEqual(action);
});

test('a call that a host does not have is an error', () => {
  const plan = { ...WRITE, call: { kind: 'plan', text: '' } } as const;
  expect(() => buildSamplePayload({ host: 'codex-cli', sessionId: 's', cwd: '/shop' }, plan)).toThrow(
    'There is no sample of a plan call for codex-cli.',
  );
});
