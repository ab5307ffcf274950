import { listPacketIds, packetPath } from './folders.ts';
import { readPacketFile, type PacketFile } from './packet-file.ts';
import { readSettlements, type Settlement } from './settlements.ts';

/** A file in `pending/`. One with a `fault` pauses the checkout like any other. */
export type PendingDecision = PacketFile & {
  readonly id: string;
  /** The question, or for a corrupt packet what is wrong with it. */
  readonly title: string;
};

/** The decisions that wait for a person in a checkout, in the order of their ids. */
export function listPendingDecisions(root: string): PendingDecision[] {
  return listPacketIds(root, 'pending').flatMap((id) => findPendingDecision(root, id) ?? []);
}

export function findPendingDecision(root: string, id: string): PendingDecision | undefined {
  const file = readPacketFile(packetPath(root, 'pending', id));
  if (!file || findSettlement(root, id, file)) return undefined;
  return { ...file, id, title: file.packet?.title ?? `Corrupt packet: ${file.fault}` };
}

/** The answer that a file in `pending/` already has: paqad was killed before it removed the file, or git put it back. */
export function findSettlement(root: string, id: string, file: PacketFile): Settlement | undefined {
  const isOnFile = (text?: string): boolean =>
    text !== undefined && readPacketFile(packetPath(root, 'resolved', id))?.text === text;
  return readSettlements(root, id).find(
    ({ stamp, pendingText, resolvedText }) =>
      pendingText === file.text && (stamp === file.stamp || isOnFile(resolvedText)),
  );
}
