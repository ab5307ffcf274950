import { statIfExists } from '../../state/files.ts';
import { digest, waiverPath } from '../../waivers/waiver.ts';
import type { Subject } from '../subject.ts';
import type { VerdictItem } from '../verdict.ts';

/** A condition that a person waived at its gate is neither the agent's to fix nor a pass. */
export function applyGateWaiver(
  { project, author }: Subject,
  gate: string,
  subject: string,
  item: VerdictItem,
): VerdictItem {
  const waiver = { root: project.root, gate, subject: digest(subject), once: false };
  const path = author && project.settings.waivers && waiverPath(waiver, author.key);
  return path && statIfExists(path) ? { ...item, status: 'inconclusive', fixable: false, waived: true } : item;
}
