import { readFileSync, writeFileSync } from 'node:fs';
import { ADAPTERS } from '../hosts/adapters.ts';
import type { HookEvent } from '../hosts/event.ts';
import { sessionKey } from '../sessions/session-ref.ts';
import { withFolder } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { shortHash } from '../text/short-hash.ts';

/** The event's name and its ids come before and after a call's input, which may be huge. */
const END_BYTES = 1024;

/**
 * Whether this run handles the event, when a host runs both the user's entry and the project's.
 * The first entry to receive a payload handles it, and every repeat of it; another stands down only for
 * an entry that has shown that it runs. Appends have one order, so no two runs can disagree about who was first.
 */
export function claimEvent(event: HookEvent, input: Buffer, entry: 'user' | 'project'): boolean {
  const ends =
    input.toString('latin1', 0, END_BYTES) + input.toString('latin1', Math.max(END_BYTES, input.length - END_BYTES));
  // A resumed session repeats old payloads, and may have other entries by then.
  const payload = shortHash(`${ADAPTERS[event.host].findProcess(process.env).pid} ${ends}`);
  const claim = `${payload} ${entry}\n`;
  // Sixteen files a session keep each one short.
  const path = sessionStatePath(sessionKey(event.host, event.sessionId), 'claims', payload.slice(0, 1));
  try {
    withFolder(path, () => writeFileSync(path, claim, { encoding: 'utf8', flag: 'a', mode: 0o600 }));
    const claims = readFileSync(path, 'utf8');
    const first = claims.indexOf(`${payload} `);
    return first === -1 || claims.startsWith(claim, first);
  } catch {
    // Handling an event twice is better than not at all.
    return true;
  }
}
