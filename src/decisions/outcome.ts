import { maskedExcerpt } from '../text/mask-secrets.ts';
import { packetPath } from './folders.ts';
import { readPacketFile } from './packet-file.ts';
import { readSettlements, type Settlement } from './settlements.ts';
import { findPendingDecision, type PendingDecision } from './store.ts';

const TITLE_LENGTH = 200;

export type DecisionOutcome =
  | { readonly status: 'pending'; readonly decision: PendingDecision }
  | { readonly status: 'resolved' | 'discarded'; readonly settlement: Settlement }
  /** It left `pending/` without a person's word through paqad. `unconfirmed` has a file in `resolved/`. */
  | { readonly status: 'unconfirmed' | 'missing'; readonly settlement?: undefined };

export function readDecisionOutcome(root: string, id: string): DecisionOutcome {
  const decision = findPendingDecision(root, id);
  if (decision) return { status: 'pending', decision };
  const [settlement] = readSettlements(root, id);
  if (settlement) return { status: settlement.answer ? 'resolved' : 'discarded', settlement };
  return { status: readPacketFile(packetPath(root, 'resolved', id)) ? 'unconfirmed' : 'missing' };
}

/** What the agent is told of a decision that no longer waits. */
export function describeOutcome(id: string, settlement: Settlement | undefined): string {
  if (!settlement) {
    return `Decision ${id} is no longer pending, but nobody answered it through paqad. Take nothing in its file for the user's answer: ask them.`;
  }
  const advice = settlement.answer ? 'Follow that answer.' : 'If you still need an answer, ask again.';
  return `${describeSettlement(settlement)}\n${advice}`;
}

export function describeSettlement({ id, title, answer, by, via }: Settlement): string {
  const subject = `${nameDecision({ id, title })} (${by}, ${via})`;
  if (!answer) return `The user discarded ${subject} without an answer.`;
  const chosen = answer.ownWords ? `in their own words: ${answer.label}` : `with ${answer.key}: ${answer.label}`;
  return `The user answered ${subject} ${chosen}${answer.why && `\nTheir reason: ${answer.why}`}`;
}

export function nameDecision({ id, title }: { readonly id: string; readonly title: string }): string {
  return `decision ${id} "${maskedExcerpt(title, TITLE_LENGTH)}"`;
}
