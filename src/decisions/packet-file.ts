import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { errorCode } from '../state/files.ts';
import { errorMessage } from '../text/format.ts';
import { MAX_PACKET_KB, parsePacket, type Packet } from './packet.ts';

export type PacketFile = {
  readonly path: string;
  /** When it was last written, in milliseconds since 1970. */
  readonly since: number;
  /** Differs once the file has been changed or replaced. */
  readonly stamp: string;
  readonly text: string;
} & (
  | { readonly packet: Packet; readonly fault?: undefined }
  /** Why it cannot be read. */
  | { readonly packet?: undefined; readonly fault: string }
);

/** Nothing when there is no such file. A file that is no packet gives its fault. */
export function readPacketFile(path: string): PacketFile | undefined {
  let stats: Stats | undefined;
  let text = '';
  let content: { packet: Packet } | { fault: string };
  try {
    stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    // A pipe might never end, and a link could put any of the user's files on a card.
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_PACKET_KB * 1024) throw new Error(`it is larger than ${MAX_PACKET_KB} kB`);
    text = readFileSync(path, 'utf8').replace(/^\uFEFF/, '');
    content = { packet: parsePacket(text) };
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    content = { fault: errorMessage(error) };
  }
  const stamp = `${stats?.ino}-${stats?.size}-${Math.round((stats?.ctimeMs ?? 0) * 1000)}`;
  return { path, since: stats?.mtimeMs ?? 0, stamp, text, ...content };
}
