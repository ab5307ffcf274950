import { isProcessAlive } from '../sessions/process-alive.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';

/** The hook that waits to wake one agent process. `wakes` is the key of the session that it was rung for. */
type Waiter = { readonly pid: number; readonly wakes?: string };

/** Asks a session's waiting hook to start a turn. False when it has none. */
export function ringWaiter({ pid, key }: SessionRef): boolean {
  const waiter = pid === undefined ? undefined : readWaiter(pid);
  if (pid === undefined || !waiter || !isProcessAlive(waiter.pid)) return false;
  writeRecord(waiterPath(pid), { pid: waiter.pid, wakes: key });
  return true;
}

export function readWaiter(agentPid: number): Waiter | undefined {
  return readRecord(waiterPath(agentPid));
}

export function waiterPath(agentPid: number): string {
  return statePath('waiters', `${agentPid}.json`);
}
