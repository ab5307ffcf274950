/** Which row of "When a person is needed" applies to an `ask`. */
export type AskCard = 'step';

/** What a gate says when it does not pass. The strictest wins: refuse, then ask, then warn. */
export type Outcome = {
  readonly gate: string;
  /** For a refusal, this says how to clear it. */
  readonly reason: string;
} & ({ readonly kind: 'warn' | 'refuse' } | { readonly kind: 'ask'; readonly card: AskCard });
