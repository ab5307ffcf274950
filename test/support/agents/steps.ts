import type { Action } from '../actions.ts';

export type Move =
  | Action
  /** A reply with no call, which ends the turn. */
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'delegate'; readonly task: string };

export type FixedStep = Move & {
  /** Text that comes before the call, in the same reply. */
  readonly saying?: string;
  /** The script of the subagent that this call starts. */
  readonly subagent?: readonly Step[];
  /** Codex hands control back while a call is still held. The model then polls for its end, unless this is set. */
  readonly moveOn?: boolean;
};

/** Gets what the model was told since its previous step. It may wait, and may give any number of steps. */
export type ComputedStep = (told: string) => Step | readonly Step[] | Promise<Step | readonly Step[]>;
export type Step = FixedStep | ComputedStep;

export const say = (text: string): FixedStep => ({ kind: 'say', text });

/** Subagents are told apart by their task, so give each its own. */
export const delegate = (task: string, subagent: readonly Step[]): FixedStep => ({ kind: 'delegate', task, subagent });
