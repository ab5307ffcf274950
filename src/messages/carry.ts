import { mkdirSync } from 'node:fs';
import type { HookContext } from '../hook/context.ts';
import type { Reply } from '../hosts/adapter.ts';
import { inboxPath, listInbox, removeEntry, returnEntry, takeEntry, type Queued } from '../sessions/inbox.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { listFolder } from '../state/files.ts';
import { sessionStatePath, statePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { beginTurn } from '../verify/sent-back.ts';
import { describeMessage, nameMessage } from './feed.ts';
import { wakesAgent } from './kinds.ts';

/** Hosts cut context at about 10,000 characters. */
const REPLY_BYTES = 9500;
const OVERSIZED_BYTES = 9000;
/** Claude Code drops the ninth continuation in a row, and the verdict may need one. */
const MAX_CONTINUATIONS = 6;

/** Puts as much of the inbox into a hook's reply as the host will pass on. */
export function carryMessages(context: HookContext, soFar: Reply): Reply | undefined {
  const { event, adapter, session } = context;
  const inbox = listInbox(session.key).filter(({ isTaken }) => !isTaken);
  if (event.kind === 'turn-end') return inbox.some(wakesAgent) ? continueTurn(context, inbox, event.turnId) : undefined;
  if (!adapter.carriesContext(event)) return undefined;
  // No turn follows a start, so what must be acted on waits for a prompt.
  const wanted = event.kind === 'session-start' ? inbox.filter((entry) => !wakesAgent(entry)) : inbox;
  const taken = takeWhatFits(context, wanted, REPLY_BYTES - Buffer.byteLength(soFar.context ?? ''));
  // A turn that the background hook began for a person is theirs, and has its own send-back.
  if (event.kind === 'prompt' && taken.some(wakesAgent)) beginTurn(session.key, { ...event, typed: true });
  const labels = taken.flatMap(({ label, isLastPart }) => (isLastPart && label) || []);
  return { context: joinEntries(taken), notice: labels.map((label) => `paqad: ${nameMessage(label)}`).join('\n') };
}

/** What a person sent before a `/clear` is still meant for the agent. Warnings about the old conversation are not. */
export function adoptMessages({ key, host, pid, sharedProcess }: SessionRef): void {
  if (pid === undefined || sharedProcess) return;
  const earlier = listFolder(statePath('sessions')).filter((other) => other.startsWith(host) && other !== key);
  for (const entry of earlier.flatMap(listInbox).filter(({ label, isTaken }) => label?.agentPid === pid && !isTaken)) {
    mkdirSync(inboxPath(key), { recursive: true, mode: 0o700 });
    returnEntry(entry, key);
  }
}

/** It cannot loop: each continuation uses up what caused it. */
function continueTurn(context: HookContext, inbox: readonly Queued[], turnId?: string): Reply | undefined {
  const path = sessionStatePath(context.session.key, 'continuations.json');
  const earlier = readRecord<{ turnId?: string; count: number }>(path);
  const count = turnId !== undefined && earlier?.turnId === turnId ? earlier.count : 0;
  if (count >= MAX_CONTINUATIONS) return undefined;
  writeRecord(path, { turnId, count: count + 1 });
  const reason = joinEntries(takeWhatFits(context, inbox, REPLY_BYTES));
  if (!reason) return undefined;
  context.record({ type: 'resume' });
  return { action: { kind: 'send-back', reason } };
}

function takeWhatFits(context: HookContext, entries: readonly Queued[], bytes: number): Queued[] {
  if (isReplyUnwanted(context)) return [];
  const taken: Queued[] = [];
  let room = bytes;
  for (const entry of entries) {
    // A notice that no reply could hold must not stand in the way for ever.
    room -= Math.min(Buffer.byteLength(entry.text) + 2, OVERSIZED_BYTES);
    if (room < 0) break;
    const own = takeEntry(entry);
    if (own) taken.push(own);
  }
  // Only a hook that has written its reply ends well. After any other end the entries wait again.
  process.once('exit', (code) => code === 0 && taken.forEach((entry) => confirmDelivery(context, entry)));
  return taken;
}

/** Gemini CLI lets a hook run on after Esc, and throws its reply away. */
function isReplyUnwanted({ adapter, event: { transcriptPath } }: HookContext): boolean {
  const startedAt = Date.now() - process.uptime() * 1000;
  return transcriptPath !== undefined && adapter.wasCancelled?.(transcriptPath, startedAt) === true;
}

function confirmDelivery(context: HookContext, entry: Queued): void {
  removeEntry(entry);
  if (entry.label && entry.isLastPart) context.record(describeMessage(entry.label, 'delivered'));
}

function joinEntries(entries: readonly Queued[]): string {
  return entries.map(({ text }) => text).join('\n\n');
}
