import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo, Server as Listener } from 'node:net';
import type { Command, World } from '../world.ts';

const isRoot = process.getuid?.() === 0;
const UNSHARE = isRoot ? ['--net'] : ['--net', '--map-current-user', '--keep-caps'];
const NSENTER = isRoot ? ['--net'] : ['--net', '--user', '--preserve-credentials'];
const WITH_LOOPBACK = [...UNSHARE, 'sh', '-c', 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', 'sh'];

// A listening socket stays in the namespace where it was made, whichever process then accepts on it.
const HAND_OVER_LISTENER = `
  const listener = require('node:net').createServer();
  listener.listen(0, '127.0.0.1', () => process.send('listening', listener, () => listener.close()));
  process.on('disconnect', () => process.exit());`;

export function canCutNetwork(): boolean {
  return spawnSync('unshare', [...WITH_LOOPBACK, 'true']).status === 0;
}

/** Serves in a new network that holds nothing else, or on plain loopback where the system allows no such thing. */
export async function serveInIsolation(
  world: World,
  server: Server,
): Promise<{ url: string; isolate: (command: Command) => Command }> {
  let isolate = (command: Command): Command => command;
  if (canCutNetwork()) {
    const holder = spawn('unshare', [...WITH_LOOPBACK, process.execPath, '-e', HAND_OVER_LISTENER], {
      env: world.env(),
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    world.onClose(() => holder.kill());
    const [, listener] = (await once(holder, 'message')) as [string, Listener];
    server.listen(listener);
    isolate = (command) => ['nsenter', `--target=${holder.pid}`, ...NSENTER, ...command];
  } else {
    server.listen(0, '127.0.0.1');
  }
  await once(server, 'listening');
  world.onClose(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, isolate };
}
