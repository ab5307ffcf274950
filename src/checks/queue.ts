import { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { ignoreMissing, listFolder, statIfExists, withFolder } from '../state/files.ts';
import { statePath } from '../state/paths.ts';

const POLL_MS = 50;
const HEARTBEAT_MS = 5000;
/** A holder that is silent for this long is suspended, or its id belongs to another process by now. */
const SILENT_MS = 120_000;

/**
 * Waits for one of the machine's `limit` places, in order of arrival, and behind any run of the same `work`. Resolves
 * to the function that gives the place up. A ticket is a file that names its holder, so a killed one blocks nobody.
 */
export async function takePlace(work: string, limit: number, signal?: AbortSignal): Promise<() => void> {
  const ticket = drawTicket(work);
  const renew = (): void => ignoreMissing(() => utimesSync(ticketPath(ticket), new Date(), new Date()));
  const heartbeat = setInterval(renew, HEARTBEAT_MS).unref();
  for (;;) {
    const ahead = new Set(listTickets().flatMap((other) => (other < ticket ? [other.split('.')[2]] : [])));
    if (signal?.aborted || (!ahead.has(work) && ahead.size < limit)) break;
    await sleep(POLL_MS);
  }
  return () => {
    clearInterval(heartbeat);
    rmSync(ticketPath(ticket), { force: true });
  };
}

/** A ticket counts only if it was the last in line once written, so none slips in ahead of a run that has started. */
function drawTicket(work: string): string {
  for (;;) {
    const number = Number(listTickets().at(-1)?.split('.')[0] ?? 0) + 1;
    const ticket = `${String(number).padStart(12, '0')}.${process.pid}.${work}`;
    withFolder(ticketPath(ticket), () => writeFileSync(ticketPath(ticket), ''));
    if (listTickets().at(-1) === ticket) return ticket;
    rmSync(ticketPath(ticket), { force: true });
  }
}

/** In order. Those of holders that are gone are removed. */
function listTickets(): string[] {
  return listFolder(statePath('check-queue'))
    .filter((ticket) => {
      const renewedAt = statIfExists(ticketPath(ticket))?.mtimeMs ?? 0;
      const isHeld = isProcessAlive(Number(ticket.split('.')[1])) && Date.now() - renewedAt < SILENT_MS;
      if (!isHeld) rmSync(ticketPath(ticket), { force: true });
      return isHeld;
    })
    .sort();
}

function ticketPath(ticket: string): string {
  return statePath('check-queue', ticket);
}
