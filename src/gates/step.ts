import { dirname } from 'node:path';
import { listEditedPaths } from '../edits/file-edit.ts';
import type { CallContext } from '../hook/context.ts';
import { isHostPlanFile } from '../hosts/plan-files.ts';
import { findCheckout } from '../project/checkout.ts';
import { readMode } from '../project/mode.ts';
import type { Outcome } from './outcome.ts';

/** In step mode every edit waits for a person, whether the mode is that of the agent's checkout or of the file's. */
export function stepGate({ event: { call }, checkout }: CallContext): Outcome[] {
  if (call.kind !== 'edit') return [];
  const paths = listEditedPaths(call.edits).filter((path) => !isHostPlanFile(path));
  const roots = new Set(paths.flatMap((path) => [checkout.root, findCheckout(dirname(path)).root]));
  if (![...roots].some((root) => readMode(root) === 'step')) return [];
  return [{ kind: 'ask', card: 'step', gate: 'step', reason: 'Step mode holds every edit for a person.' }];
}
