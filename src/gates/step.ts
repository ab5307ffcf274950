import type { CallContext } from '../hook/context.ts';
import { isHostPlanFile } from '../hosts/plan-files.ts';
import { readMode } from '../project/mode.ts';
import type { Outcome } from './outcome.ts';

/** In step mode every edit waits for a person, whether the mode is that of the agent's checkout or of the file's. */
export function stepGate({ facts: { call, writes }, project }: CallContext): Outcome[] {
  if (call.kind !== 'edit') return [];
  const projects = new Set(writes.flatMap((target) => (isHostPlanFile(target.path) ? [] : [project, target.project])));
  if (![...projects].some(({ root, enforcement }) => enforcement !== 'off' && readMode(root) === 'step')) return [];
  return [{ kind: 'ask', card: 'step', gate: 'step', reason: 'Step mode holds every edit for a person.' }];
}
