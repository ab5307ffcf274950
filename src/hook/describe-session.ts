import type { HostProcess } from '../hosts/adapter.ts';
import type { HookEvent } from '../hosts/event.ts';
import type { Project } from '../project/project.ts';
import { sessionKey, type SessionRef } from '../sessions/session-ref.ts';

type Place = Pick<Project, 'root' | 'name' | 'git' | 'enforcement'>;

export function describeSession(event: HookEvent, place: Place, { pid, shared }: HostProcess): SessionRef {
  const socket = process.env.TMUX?.split(',')[0];
  const pane = process.env.TMUX_PANE;
  return {
    key: sessionKey(event.host, event.sessionId),
    host: event.host,
    root: place.root,
    project: place.name,
    branch: place.git?.branch,
    enforcement: place.enforcement,
    pid,
    sharedProcess: shared,
    transcriptPath: event.transcriptPath,
    tmux: socket && pane && !shared ? { socket, pane } : undefined,
  };
}
