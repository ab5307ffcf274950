import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveRequests, type OpenRequest } from '../../src/socket/server.ts';
import { createWorld } from '../support/index.ts';

async function serve() {
  const path = createWorld().path('s.sock');
  vi.stubEnv('PAQAD_SOCKET', path);
  const requests: OpenRequest[] = [];
  const server = await serveRequests((open) => requests.push(open));
  onTestFinished(() => server.close());
  const send = (line: string) => {
    const socket = connect(path);
    socket.write(`${line}\n`);
    return text(socket);
  };
  return { requests, send };
}

test.each([
  ['hello', 'one line of JSON'],
  ['{"v":2}', 'speaks protocol 1'],
  ['{"v":1,"id":"1","ask":{"kind":"plan"}}', 'ask.text'],
  ['{"v":1,"type":"answer","answer":{"choice":"allow"}}', 'bad request'],
])('%s is refused with its cause and raises no card', async (line, cause) => {
  const { requests, send } = await serve();
  expect(JSON.parse(await send(line))).toMatchObject({ type: 'error', message: expect.stringContaining(cause) });
  expect(requests).toEqual([]);
});

test('a client cannot answer its own request, and gets one answer only', async () => {
  const { requests, send } = await serve();
  const reply = send(
    '{"v":1,"id":"1","ask":{"kind":"plan","text":"a"}}\n{"v":1,"type":"answer","answer":{"choice":"allow"}}',
  );
  await expect.poll(() => requests.length).toBe(1);
  requests[0]!.answer({ choice: 'refuse', reason: 'no' });
  requests[0]!.answer({ choice: 'allow' });
  expect(await reply).toBe(
    '{"v":1,"type":"received"}\n{"v":1,"type":"answer","answer":{"choice":"refuse","reason":"no"}}\n',
  );
});
