import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, rmSync } from 'node:fs';
import { connect, type Server } from 'node:net';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, statIfExists } from '../state/files.ts';
import { MAX_SOCKET_BYTES } from './address.ts';

const STALE_LOCK_MS = 3000;

export class DashboardRunningError extends Error {
  constructor(path: string) {
    super(`Another paqad dashboard is running (socket ${path}). Use that one, or quit it first.`);
  }
}

/** Listens on a socket that only this user can reach. A live socket is never taken over; a dead one is replaced. */
export async function claimSocket(server: Server, path: string): Promise<void> {
  if (process.platform === 'win32') return listen(server, path);
  prepareFolder(path);
  // Without the lock, two dashboards could both find the socket dead, and the second delete the first's.
  const lock = `${path}.lock`;
  while (mkdirSync(lock, { recursive: true }) === undefined) {
    if (Date.now() - (statIfExists(lock)?.mtimeMs ?? Date.now()) > STALE_LOCK_MS) break;
    await sleep(20);
  }
  try {
    await removeDeadSocket(path);
    await listen(server, path);
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

function prepareFolder(path: string): void {
  if (Buffer.byteLength(path) > MAX_SOCKET_BYTES) {
    throw new Error(`PAQAD_SOCKET is longer than the ${MAX_SOCKET_BYTES} bytes that a socket path may have: ${path}`);
  }
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (process.env.PAQAD_SOCKET) return;
  if (lstatSync(folder).uid !== process.getuid?.()) {
    throw new Error(`${folder} belongs to another user. Remove it, or set PAQAD_SOCKET to a private path.`);
  }
  chmodSync(folder, 0o700);
}

async function removeDeadSocket(path: string): Promise<void> {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry) return;
  if (!entry.isSocket()) throw new Error(`${path} is not a socket. Move it away, or set PAQAD_SOCKET to another path.`);
  const probe = connect(path);
  const failure = await once(probe, 'connect').then(() => undefined, errorCode);
  probe.destroy();
  if (failure !== 'ECONNREFUSED' && failure !== 'ENOENT') throw new DashboardRunningError(path);
  rmSync(path, { force: true });
}

async function listen(server: Server, path: string): Promise<void> {
  // The socket is created with these permissions, so there is no moment at which others can connect.
  const umask = process.umask(0o177);
  server.listen(path);
  process.umask(umask);
  await once(server, 'listening').catch((error: unknown) => {
    throw errorCode(error) === 'EADDRINUSE' ? new DashboardRunningError(path) : error;
  });
}
