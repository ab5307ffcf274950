import { gatherFacts } from '../gates/facts.ts';
import { createContext } from '../hook/context.ts';
import { HOOK_PARTS } from '../hook/parts.ts';
import type { HookEvent } from '../hosts/event.ts';
import { VERSION } from '../setup/self.ts';

export type ProbeAnswer = { readonly paqad: string };

/**
 * What a hook does with doctor's sample: it reads the call, the project and its settings, and runs the gates, which
 * change nothing. It records nothing and asks nobody, and whatever throws reaches doctor.
 */
export async function answerProbe(event: HookEvent): Promise<ProbeAnswer> {
  if (event.kind !== 'before-tool') throw new Error(`The sample was read as ${event.kind}, not as a tool call.`);
  const quiet = { ...createContext(event, Date.now()), event, record() {}, warnOnce() {} };
  const context = { ...quiet, facts: await gatherFacts(quiet, event.call) };
  for (const gate of HOOK_PARTS.flatMap(({ gates }) => gates ?? [])) await gate(context);
  return { paqad: VERSION };
}
