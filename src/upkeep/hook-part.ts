import type { HookContext } from '../hook/context.ts';
import type { HookPart } from '../hook/part.ts';
import { findDueUpdate } from '../update/due-update.ts';
import { DAY_MS, takeTurn } from './stamp.ts';

export const upkeepPart: HookPart = {
  observe: (context) => (context.event.kind === 'session-start' ? startDueJobs(context) : undefined),
};

async function startDueJobs({ project }: HookContext): Promise<void> {
  const jobs = [takeTurn('prune', DAY_MS, 'later') ? ['prune'] : undefined, findDueUpdate(project)];
  for (const args of jobs) if (args) (await import('./start-detached.ts')).startDetached(args);
}
