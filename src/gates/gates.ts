import type { CallContext } from '../hook/context.ts';
import type { Outcome } from './outcome.ts';
import { readableGate } from './readable.ts';
import { stepGate } from './step.ts';

/** A gate changes nothing, so it can be run again when a hold is released. No outcomes means a pass. */
export type Gate = (context: CallContext) => Outcome[] | Promise<Outcome[]>;

const GATES: readonly Gate[] = [readableGate, stepGate];

export async function runGates(context: CallContext): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const gate of GATES) outcomes.push(...(await gate(context)));
  return outcomes;
}
