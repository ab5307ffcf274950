import { lstatSync } from 'node:fs';
import { homeFolder, statePath } from '../state/paths.ts';
import { shortHash } from '../text/short-hash.ts';

/** The longest socket path that macOS accepts. */
export const MAX_SOCKET_BYTES = 103;

/** Depends on the home folder alone, so that hooks find it whatever variables their host drops. */
export function socketPath(): string {
  if (process.env.PAQAD_SOCKET) return process.env.PAQAD_SOCKET;
  if (process.platform === 'win32') return `\\\\.\\pipe\\paqad-${shortHash(homeFolder().toLowerCase())}`;
  const preferred = statePath('tui.sock');
  if (Buffer.byteLength(preferred) <= MAX_SOCKET_BYTES) return preferred;
  return `/tmp/paqad-${process.getuid?.()}-${shortHash(homeFolder())}/tui.sock`;
}

/** A quick test before connecting. Another user's socket never counts: it could answer in this user's name. */
export function mayBeListening(path: string): boolean {
  if (process.platform === 'win32') return true;
  const entry = lstatSync(path, { throwIfNoEntry: false });
  return entry !== undefined && entry.isSocket() && entry.uid === process.getuid?.();
}
