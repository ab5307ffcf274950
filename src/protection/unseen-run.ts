import { findCallingSession } from '../entry/calling-session.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import { HOST_IDS } from '../hosts/event.ts';
import { openJournal } from '../journal/reader.ts';
import { listSessions } from '../sessions/liveness.ts';
import { statIfExists } from '../state/files.ts';
import { askedCallPath } from './breach.ts';

/**
 * Whether this process comes from an agent's call about which nobody was asked, as when a script file starts it.
 * A command that a person types into the agent's window belongs to no call.
 */
export function isUnseenAgentRun(): boolean {
  const hosts = HOST_IDS.filter((host) => ADAPTERS[host].identifyShell(process.env));
  if (hosts.length === 0) return false;
  const caller = findCallingSession();
  const journal = openJournal();
  journal.catchUp();
  const calls = listSessions(journal.sessions, Date.now())
    .filter(({ ref }) => (caller ? ref.key === caller.key : hosts.includes(ref.host)))
    .filter(({ ref }) => ref.enforcement === 'full' || ref.enforcement === 'guard')
    .flatMap(({ ref, openCalls }) => openCalls.map(({ call }) => askedCallPath(ref.key, call)));
  return calls.length > 0 && !calls.some(statIfExists);
}
