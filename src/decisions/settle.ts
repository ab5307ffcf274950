import { linkSync, renameSync, rmSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { LedgerAuthor } from '../ledger/ledger.ts';
import { recordAnswer } from '../protection/approved-changes.ts';
import { errorCode, ignoreMissing } from '../state/files.ts';
import { writeRecord } from '../state/records.ts';
import { errorMessage } from '../text/format.ts';
import { chooseAnswer, composeResolved, type Choice } from './answer-packet.ts';
import { awaitDecision } from './awaited.ts';
import { listPacketIds, packetPath, relativePacketPath, shelfPath } from './folders.ts';
import { logDecision } from './ledger-rows.ts';
import { describeSettlement, readDecisionOutcome } from './outcome.ts';
import { readPacketFile } from './packet-file.ts';
import { readSettlements, settlementFolder, type Settlement } from './settlements.ts';
import { findPendingDecision, findSettlement, type PendingDecision } from './store.ts';
import { prepareFolder, writePacket } from './write-packet.ts';

/** Where the person answered, and the session whose command it was, if they let an agent run it. */
export type Place = { readonly via: string; readonly author?: LedgerAuthor };

/** Throws with what became of it, unless the decision still waits. */
export function requirePending(root: string, id: string): PendingDecision {
  const outcome = readDecisionOutcome(root, id);
  if (outcome.status === 'pending') return outcome.decision;
  if (outcome.settlement) throw new Error(`That is settled already. ${describeSettlement(outcome.settlement)}`);
  throw new Error(`No decision ${id} is pending. \`paqad decision list\` shows those that are.`);
}

/** Answers the packet exactly as the person saw it, or throws. */
export function resolveDecision(root: string, seen: PendingDecision, choice: Choice, place: Place): Settlement {
  if (!seen.packet) {
    throw new Error(
      `${seen.id} cannot be answered, because ${seen.fault}. Repair it, or: paqad decision discard ${seen.id}`,
    );
  }
  const answer = chooseAnswer(seen.packet, choice);
  const signed = sign(seen, place);
  prepareFolder(root, shelfPath(root, 'resolved'));
  return settle(root, seen, { ...signed, answer, resolvedText: composeResolved(seen.packet, answer, signed) }, place);
}

export function discardDecision(root: string, seen: PendingDecision, place: Place): Settlement {
  return settle(root, seen, sign(seen, place), place);
}

/** Completes what a paqad that was killed halfway left undone. */
export function finishSettlements(root: string): void {
  for (const id of listPacketIds(root, 'pending')) {
    const file = readPacketFile(packetPath(root, 'pending', id));
    const settlement = file && findSettlement(root, id, file);
    if (settlement) moveSettledPacket(root, settlement);
  }
}

function settle(root: string, seen: PendingDecision, settlement: Settlement, { author }: Place): Settlement {
  const { id, title, answer, by, via } = settlement;
  if (requirePending(root, id).stamp !== seen.stamp) {
    throw new Error(`${id} changed while you were reading it, so nothing was answered. Look at it again.`);
  }
  prepareFolder(root, shelfPath(root, 'pending'));
  const askedBy = seen.packet?.askedBy;
  try {
    if (askedBy) awaitDecision({ key: askedBy }, root, seen);
    claim(root, settlement);
  } catch (error) {
    const [winner] = errorCode(error) === 'EEXIST' ? readSettlements(root, id) : [];
    const message = winner
      ? `That is settled already. ${describeSettlement(winner)}`
      : `Nothing was answered: ${errorMessage(error)}. Answer in your own terminal, outside the agent's sandbox.`;
    throw new Error(message, { cause: error });
  }
  moveSettledPacket(root, settlement);
  const type = answer ? 'decision-resolved' : 'decision-discarded';
  const summary = answer ? `answered "${title}": ${answer.label}` : `discarded "${title}"`;
  logDecision(root, { type, decision: id, summary, chosen: answer?.key, by, via }, author, askedBy);
  return settlement;
}

/** The moment at which it is settled. Of two who answer at once, the link fails for the second. */
function claim(root: string, settlement: Settlement): void {
  const path = join(settlementFolder(root, settlement.id), `${settlement.stamp}.json`);
  const draft = `${path}.${process.pid}`;
  writeRecord(draft, settlement);
  try {
    linkSync(draft, path);
  } finally {
    rmSync(draft);
  }
}

/** Safe to repeat, also in two processes at once. */
function moveSettledPacket(root: string, { id, stamp, resolvedText }: Settlement): void {
  const pending = packetPath(root, 'pending', id);
  recordAnswer(root, relativePacketPath('pending', id), undefined);
  prepareFolder(root, shelfPath(root, 'pending'));
  if (resolvedText === undefined) {
    const bin = join(shelfPath(root, 'pending'), '.discarded');
    prepareFolder(root, bin);
    ignoreMissing(() => renameSync(pending, join(bin, `${id}.${stamp}`)));
    return;
  }
  recordAnswer(root, relativePacketPath('resolved', id), resolvedText);
  writePacket(root, packetPath(root, 'resolved', id), resolvedText);
  // A packet that was rewritten in this instant asks something new.
  if (!findPendingDecision(root, id)) rmSync(pending, { force: true });
}

function sign({ id, title, stamp, text }: PendingDecision, { via }: Place): Settlement {
  return { id, title, stamp, pendingText: text, by: nameUser(), via, at: new Date().toISOString() };
}

function nameUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user that has no name.
    return `user ${process.getuid?.()}`;
  }
}
