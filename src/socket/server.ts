import { createServer, type Socket } from 'node:net';
import { errorMessage } from '../text/format.ts';
import { mayBeListening, socketPath } from './address.ts';
import { claimSocket } from './claim.ts';
import { parseRequest } from './parse-request.ts';
import { encodeMessage, type Answer, type Request } from './protocol.ts';
import { readMessages } from './read-messages.ts';

/** A request whose client is waiting. Its answer can only go to the connection that asked. */
export type OpenRequest = {
  readonly request: Request;
  answer(answer: Answer): void;
  /** Called when the client leaves without an answer. */
  onWithdrawn(listener: () => void): void;
};

export type DashboardServer = {
  /** Listens again if the socket's file was deleted. */
  restore(): Promise<void>;
  close(): void;
};

export async function serveRequests(onRequest: (open: OpenRequest) => void): Promise<DashboardServer> {
  const path = socketPath();
  const clients = new Set<Socket>();
  const server = createServer((socket) => {
    clients.add(socket);
    socket.on('close', () => clients.delete(socket)).on('error', () => socket.destroy());
    serveClient(socket, onRequest);
  });
  await claimSocket(server, path);
  return {
    async restore() {
      if (mayBeListening(path)) return;
      server.close();
      await claimSocket(server, path);
    },
    close() {
      server.close();
      for (const socket of clients) socket.destroy();
    },
  };
}

function serveClient(socket: Socket, onRequest: (open: OpenRequest) => void): void {
  let asked = false;
  let answered = false;
  readMessages(socket, (line) => {
    // Clients can only ask, and only once: nothing they send later is read.
    if (asked) return;
    asked = true;
    try {
      const request = parseRequest(line);
      socket.write(encodeMessage({ type: 'received' }));
      onRequest({
        request,
        answer(answer) {
          if (!answered) socket.end(encodeMessage({ type: 'answer', answer }));
          answered = true;
        },
        onWithdrawn: (listener) => socket.on('close', () => answered || listener()),
      });
    } catch (error) {
      socket.end(encodeMessage({ type: 'error', message: errorMessage(error) }));
    }
  });
}
