import { readFileSync } from 'node:fs';
import type { Reply } from '../../src/hosts/adapter.ts';
import { ADAPTERS } from '../../src/hosts/adapters.ts';
import type { HostId } from '../../src/hosts/event.ts';

export const PROJECT = '/home/dev/project';

/** Reads and answers the payloads that were recorded from one host, with some fields changed if need be. */
export function openRecordings(host: HostId) {
  const adapter = ADAPTERS[host];
  const load = (name: string, changes = {}) => ({
    ...JSON.parse(readFileSync(new URL(`../fixtures/payloads/${host}/${name}.json`, import.meta.url), 'utf8')),
    ...changes,
  });
  const read = (name: string, changes = {}): any => adapter.readEvent(load(name, changes));
  const answer = (name: string, reply: Reply): any => adapter.writeReply(read(name), reply, load(name));
  return { load, read, answer };
}
