import { rmSync } from 'node:fs';
import type { Outcome } from '../gates/outcome.ts';
import type { CallContext } from '../hook/context.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import { readRecord } from '../state/records.ts';
import { errorMessage } from '../text/format.ts';
import { digest, waiverPath, type Waiver } from './waiver.ts';

export { logWaiver } from './grant.ts';

/** The waiver that would excuse an outcome; nothing when none can. */
export function describeWaiver(context: CallContext, outcome: Outcome): Waiver | undefined {
  const { gate, root = context.project.root, waiverSubject, reason, details } = outcome;
  const { call } = context.event;
  if (outcome.kind === 'warn' || !context.projectAt(root).settings.waivers) return undefined;
  if (waiverSubject !== undefined) return { root, gate, subject: digest(waiverSubject), once: false };
  // The feed has to show all that is being waived, which it cannot for an edit or a very long command.
  const isGuard = outcome.kind === 'ask' && (outcome.card === 'guard' || outcome.card === 'block');
  if (!isGuard || call.kind !== 'shell' || call.command.length > MESSAGE_LENGTH) return undefined;
  return { root, gate, subject: digest(call.command, call.cwd, reason, details), once: true };
}

/** The outcomes that stand, and how to use up the one-time waivers once the call goes ahead. */
export function applyWaivers(
  context: CallContext,
  outcomes: readonly Outcome[],
): { standing: Outcome[]; spendWaivers(): void } {
  const spent: string[] = [];
  const standing = outcomes.filter((outcome) => {
    const granted = findGranted(context, outcome);
    if (granted?.once) spent.push(granted.path);
    return !granted;
  });
  return { standing, spendWaivers: () => spent.forEach((path) => rmSync(path, { force: true })) };
}

/** A waiver that cannot be read excuses nothing. An error that left here would undo what every gate has found. */
function findGranted(context: CallContext, outcome: Outcome): { path: string; once: boolean } | undefined {
  try {
    const waiver = describeWaiver(context, outcome);
    const path = waiver && waiverPath(waiver, context.session.key);
    return path && readRecord(path) ? { path, once: waiver.once } : undefined;
  } catch (error) {
    context.warnOnce(`paqad cannot read its waivers: ${errorMessage(error)}`);
    return undefined;
  }
}
