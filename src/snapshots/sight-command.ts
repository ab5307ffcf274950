import type { HookContext } from '../hook/context.ts';
import type { Project } from '../project/project.ts';
import type { OpenCall } from './open-calls.ts';
import { findLeftRunning, listStillRunning } from './running.ts';
import { sightTree } from './sight-tree.ts';
import { locateStore } from './store.ts';
import { readTrack, type Sighting } from './track.ts';

/** A snapshot before or after a command. Processes are looked for first, so one that ends meanwhile is in either. */
export async function sightCommand(
  { session, event }: HookContext,
  project: Project,
  ending?: OpenCall,
): Promise<Sighting> {
  const store = locateStore(project);
  const command = 'call' in event && event.call.kind === 'shell' ? event.call.command : (ending?.start.summary ?? '');
  const left = ending ? findLeftRunning(store.top, ending.hookPid, command) : [];
  const running = [...new Set([...listStillRunning(readTrack(store, session.key)), ...left])];
  return { ...(await sightTree(project)), running };
}
