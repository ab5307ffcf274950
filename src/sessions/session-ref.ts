import type { HostId } from '../hosts/event.ts';
import { fileSafe } from '../state/paths.ts';

/** What paqad can enforce in a session, with the words that the screen uses for it. */
export const ENFORCEMENT = {
  full: 'guarded',
  record: 'record only',
  guard: 'shell guard',
  inbox: 'inbox only',
  off: 'unguarded',
} as const;

export type Enforcement = keyof typeof ENFORCEMENT;

/** Who and where a session is. Every journal row carries it, so that any row can introduce the session. */
export type SessionRef = {
  /** Unique across hosts, and safe as a file name. */
  readonly key: string;
  readonly host: HostId;
  readonly root: string;
  readonly project: string;
  readonly branch?: string;
  readonly enforcement: Enforcement;
  readonly pid?: number;
  readonly sharedProcess?: boolean;
  readonly transcriptPath?: string;
  /** Absent outside tmux, and where the host's environment may belong to another window. */
  readonly tmux?: { readonly socket: string; readonly pane: string };
};

export function sessionKey(host: HostId, sessionId: string): string {
  return `${host}-${fileSafe(sessionId)}`;
}
