import type { Socket } from 'node:net';

export const MAX_MESSAGE_CHARACTERS = 64 * 1024 * 1024;

/** Calls back with each line that arrives, and drops a peer whose line passes the limit. */
export function readMessages(socket: Socket, onLine: (line: string) => void): void {
  let pending = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const parts = chunk.split('\n');
    for (const part of parts.slice(0, -1)) {
      onLine(pending + part);
      pending = '';
    }
    pending += parts.at(-1);
    if (pending.length > MAX_MESSAGE_CHARACTERS) socket.destroy();
  });
}
