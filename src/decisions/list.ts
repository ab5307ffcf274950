import { readAnswerApprovals } from '../protection/approved-changes.ts';
import { listPacketIds, relativePacketPath, shelfPath } from './folders.ts';
import { readPacketFile, type PacketFile } from './packet-file.ts';
import type { Packet } from './packet.ts';

export type ResolvedDecision = PacketFile & {
  readonly id: string;
  /** This user answered it through paqad, and the file still says what they answered. */
  readonly confirmed: boolean;
};

export function listResolvedDecisions(root: string): ResolvedDecision[] {
  const isApproved = readAnswerApprovals(root);
  const folder = shelfPath(root, 'resolved');
  return listPacketIds(root, 'resolved').flatMap((id) => {
    const file = readPacketFile(`${folder}/${id}.json`);
    return file ? { ...file, id, confirmed: isApproved(relativePacketPath('resolved', id), file.text) } : [];
  });
}

/** The latest answer to the same question. One that a person is known to have given outranks any other. */
export function findEarlierAnswer(resolved: readonly ResolvedDecision[], asked: Packet): ResolvedDecision | undefined {
  const wording = normalise(asked.title);
  const { fingerprint } = asked.fields;
  const isSame = ({ title, fields }: Packet): boolean =>
    normalise(title) === wording || (Boolean(fingerprint) && fields.fingerprint === fingerprint);
  const answeredAt = ({ packet, since }: ResolvedDecision): number => Date.parse(packet?.claimed?.at ?? '') || since;
  return resolved
    .filter(({ packet }) => packet?.claimed && isSame(packet))
    .sort(
      (first, second) => Number(first.confirmed) - Number(second.confirmed) || answeredAt(first) - answeredAt(second),
    )
    .at(-1);
}

/** Other signs stay: "Use C?" and "Use C++?" are different questions. */
function normalise(title: string): string {
  return title
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s?!.,:;'"`]+/g, ' ')
    .trim();
}
