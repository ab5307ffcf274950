import { rmSync, watch } from 'node:fs';
import { dirname } from 'node:path';
import { mayWaitToWake, wakeClaude } from '../hosts/claude-code/wake.ts';
import type { HookEvent } from '../hosts/event.ts';
import { createContext } from '../hook/context.ts';
import { listInbox } from '../sessions/inbox.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { mayBeListening, socketPath } from '../socket/address.ts';
import { writeRecord } from '../state/records.ts';
import { readWaiter, waiterPath } from './bell.ts';
import { wakesAgent } from './kinds.ts';

/** For an agent that was killed, which signals nobody. */
const CHECK_MS = 5000;
const WAKE_TEXT = 'paqad: the user sent you something from the dashboard. It follows as hook context: act on it.';

/**
 * The background hook of an idle Claude Code: waits until the dashboard rings, then starts a turn, whose hooks carry
 * the message. Claude Code starts one after every turn and ends none, so the newest of each process replaces the others.
 */
export async function waitToWake(event: HookEvent): Promise<void> {
  if (event.kind !== 'turn-end' || !mayWaitToWake()) return;
  const { session, project } = createContext(event, Date.now());
  const isWanted = project.enforcement === 'full' || mayBeListening(socketPath());
  if (!isWanted || session.pid === undefined) return;
  const agentPid = session.pid;
  const path = waiterPath(agentPid);
  writeRecord(path, { pid: process.pid });

  const isOver = (): boolean => {
    const waiter = readWaiter(agentPid);
    if (waiter?.pid !== process.pid) return true;
    // The ring names the session, so that one from before a `/clear` wakes the new conversation only when meant to.
    const isRung = waiter.wakes !== undefined && listInbox(waiter.wakes).some(wakesAgent);
    if (!isRung && isProcessAlive(agentPid)) return false;
    rmSync(path, { force: true });
    if (isRung) wakeClaude(WAKE_TEXT);
    return true;
  };
  await new Promise<void>((resolve) => {
    const check = (): void => {
      if (!isOver()) return;
      watcher.close();
      clearInterval(timer);
      resolve();
    };
    const watcher = watch(dirname(path), check);
    const timer = setInterval(check, CHECK_MS);
    check();
  });
}
