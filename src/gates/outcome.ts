import type { Reply } from '../hosts/adapter.ts';
import type { SourceRange } from '../shell/analysis.ts';

/** What a gate found, as a card shows it. */
export type Finding = {
  readonly gate: string;
  /** What is wrong. For a refusal, also how to clear it. */
  readonly reason: string;
  /** Further lines for the card, such as the files that would be lost. */
  readonly details?: readonly string[];
  /** The parts of a command that are responsible. */
  readonly ranges?: readonly SourceRange[];
};

/** What a gate says when it does not pass. The strictest wins: refuse, then ask, then warn. */
export type Outcome = Finding & {
  /** The checkout that it concerns, when that is not the agent's own. */
  readonly root?: string;
  /** Makes a refusal waivable for the open change. The text narrows the waiver, to one decision or one rule, say. */
  readonly waiverSubject?: string;
  /** The arguments of the paqad commands that clear a refusal, quoted for a shell: `load`. */
  readonly clearWith?: readonly string[];
} & (
    | { readonly kind: 'warn' | 'refuse' }
    /** `card` is a row of the table "When nobody answers". A `block` goes ahead only with a waiver. */
    | { readonly kind: 'ask'; readonly card: 'step' | 'guard' | 'block' }
    /** The call never goes ahead: `hold` waits for the answer, and refuses with it. */
    | { readonly kind: 'ask'; readonly card: 'decision'; readonly hold: () => Promise<Reply> }
  );

/** The outcome that an `escalate_*` setting gives a finding. */
export function escalate(level: 'warn' | 'require_approval' | 'block', finding: Finding): Outcome {
  if (level === 'warn') return { ...finding, kind: 'warn' };
  return { ...finding, kind: 'ask', card: level === 'block' ? 'block' : 'guard' };
}

/** An approval of one holds for the other only if the person would have read the same. */
export function isSameFinding(first: Finding, second: Finding): boolean {
  return first.reason === second.reason && first.details?.join() === second.details?.join();
}
