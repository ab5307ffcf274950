import { gatherFacts } from '../gates/facts.ts';
import type { Outcome } from '../gates/outcome.ts';
import type { Reply } from '../hosts/adapter.ts';
import { UnreadableRecordError } from '../state/records.ts';
import { createContext, type CallContext, type HookContext } from './context.ts';
import { reportFault } from './faults.ts';
import type { Step } from './part.ts';
import { HOOK_PARTS } from './parts.ts';

/** A step that fails is reported, and takes no other down with it. */
export async function runSteps<Context extends HookContext>(
  context: Context,
  steps: readonly (Step<Context> | undefined)[],
): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const step of steps) {
    try {
      if (step) replies.push((await step(context)) ?? {});
    } catch (error) {
      replies.push(reportFault(error, context.event, context.session));
    }
  }
  return replies;
}

export type GateResult = {
  /** Without those that a person has waived. */
  readonly standing: readonly Outcome[];
  /** To be called when the call goes ahead, which spends its one-time waivers. */
  readonly spendWaivers?: () => void;
};

export async function runGates(context: CallContext): Promise<GateResult> {
  const outcomes: Outcome[] = [];
  for (const gate of HOOK_PARTS.flatMap(({ gates }) => gates ?? [])) {
    try {
      outcomes.push(...(await gate(context)));
    } catch (error) {
      // Bad input is not a broken install: it never loosens a gate.
      if (error instanceof UnreadableRecordError)
        outcomes.push({ kind: 'refuse', gate: 'state', reason: error.message });
      else context.asides.push(reportFault(error, context.event, context.session));
    }
  }
  const mayBeWaived = outcomes.some((outcome) => outcome.kind !== 'warn' && outcome.gate !== 'step');
  return mayBeWaived ? (await import('../waivers/apply.ts')).applyWaivers(context, outcomes) : { standing: outcomes };
}

export async function findPermit(context: CallContext): Promise<string | undefined> {
  for (const { permit } of HOOK_PARTS) {
    const reason = await permit?.(context);
    if (reason !== undefined) return reason;
  }
  return undefined;
}

/** Reads the settings and the files again, for use after a hold. */
export async function refreshContext({ event, deadline, asides }: CallContext): Promise<CallContext> {
  const context = createContext(event, deadline, asides);
  return { ...context, event, facts: await gatherFacts(context, event.call) };
}
