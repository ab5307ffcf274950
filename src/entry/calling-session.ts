import { spawnSync } from 'node:child_process';
import { ADAPTERS } from '../hosts/adapters.ts';
import { HOST_IDS } from '../hosts/event.ts';
import type { LedgerAuthor } from '../ledger/ledger.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { sessionKey } from '../sessions/session-ref.ts';
import { readText, statIfExists } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';
import { listCallers, type Caller } from './callers.ts';

/**
 * The agent session that runs this command; nothing for a person, or a tool without hooks.
 * A session is the same in every checkout that it works on, so the root makes no difference.
 */
export function findCallingSession(_root?: string): LedgerAuthor | undefined {
  const shells = HOST_IDS.flatMap((host) => {
    const shell = ADAPTERS[host].identifyShell(process.env);
    return shell ? [{ host, key: shell.sessionId && sessionKey(host, shell.sessionId) }] : [];
  });
  const named = shells.flatMap(({ host, key }) => (key ? [{ host, key }] : []));
  // An agent that another agent started has the variables of both.
  if (shells.length === 1 && named.length === 1) return named[0];
  const caller = findAnnouncedCaller();
  return caller ? { host: caller.host, key: caller.key } : named[0];
}

/** For `--session`, which takes a host's own id or paqad's key. */
export function findNamedSession(id: string): LedgerAuthor {
  const found = HOST_IDS.flatMap((host) => [sessionKey(host, id), id].map((key) => ({ host, key }))).find(
    ({ host, key }) => key.startsWith(`${host}-`) && /^[\w-]+$/.test(key) && statIfExists(sessionStatePath(key)),
  );
  if (!found)
    throw new Error(`No hook has seen a session ${id}. Leave the session out, or see \`paqad status --json\`.`);
  return found;
}

function findAnnouncedCaller(): Caller | undefined {
  const callers = listCallers().filter(({ pid }) => pid === undefined || isProcessAlive(pid));
  if (callers.length === 0) return undefined;
  for (let pid = process.ppid; pid > 1; pid = findParentId(pid)) {
    const ancestor = callers.find((caller) => caller.pid === pid);
    if (ancestor) return ancestor;
  }
  const args = JSON.stringify(process.argv.slice(2));
  return callers.find(({ runs }) => runs.some((run) => JSON.stringify(run) === args));
}

/** Zero or NaN where it cannot be told. */
function findParentId(pid: number): number {
  if (process.platform === 'win32') return 0;
  if (process.platform === 'linux') return Number(/^PPid:\s*(\d+)/m.exec(readText(`/proc/${pid}/status`) ?? '')?.[1]);
  return Number(spawnSync('ps', ['-o', 'ppid=', '-p', String(pid)], { encoding: 'utf8' }).stdout);
}
