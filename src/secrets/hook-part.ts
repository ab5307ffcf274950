import type { RuledOutcome } from '../guard/gate.ts';
import type { CallContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { guardReads, guardSecrets } from './gate.ts';
import { listToolReads } from './reads.ts';

export const secretsPart: HookPart = { gates: [secretsGate] };

function secretsGate(context: CallContext): RuledOutcome[] | Promise<RuledOutcome[]> {
  const { call, shell } = context.facts;
  const place = { project: context.project, projectAt: (folder: string) => context.projectAt(folder) };
  if (call.kind === 'shell' && shell) return guardSecrets({ ...place, command: call.command, shell });
  return guardReads(listToolReads(call, context.event.cwd), place);
}
