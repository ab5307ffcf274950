import { dirname } from 'node:path';
import type { CallContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { guardCommand, type RuledOutcome } from './gate.ts';

export const guardPart: HookPart = { gates: [guardGate] };

async function guardGate(context: CallContext): Promise<RuledOutcome[]> {
  const { call, shell } = context.facts;
  if (call.kind !== 'shell' || !shell) return [];
  const projectAt = (folder: string): CallContext['project'] => context.projectAt(folder);
  return guardCommand({ command: call.command, shell, project: context.project, projectAt }, (path) =>
    isOwnWork(context, path),
  );
}

/** Only where the command itself will be snapshotted can what it destroys be brought back. */
async function isOwnWork(context: CallContext, path: string): Promise<boolean> {
  const project = context.projectAt(dirname(path));
  if (project.enforcement !== 'full') return false;
  return (await import('../snapshots/recoverable.ts')).isRecoverable(project, context.session.key, path);
}
