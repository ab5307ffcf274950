import type { HostAdapter } from '../hosts/adapter.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import type { EventOf, HookEvent } from '../hosts/event.ts';
import { appendToJournal } from '../journal/files.ts';
import type { JournalEntry } from '../journal/row.ts';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { sessionKey, type SessionRef } from '../sessions/session-ref.ts';
import { errorMessage } from '../text/format.ts';

/** What every part of one hook run needs to know. */
export type HookContext<Event extends HookEvent = HookEvent> = {
  readonly event: Event;
  readonly adapter: HostAdapter;
  /** The checkout that the agent works from. An edit may target another. */
  readonly checkout: Checkout;
  readonly session: SessionRef;
  /** When every hold of this run must have ended, in milliseconds since 1970. */
  readonly deadline: number;
  /** Troubles that changed no outcome, for the agent's window. */
  readonly warnings: Set<string>;
  /** Appends to the journal. Never throws: a full disk must not switch the gates off. */
  record(entry: JournalEntry): void;
};

export type CallContext = HookContext<EventOf<'before-tool' | 'permission'>>;

export function createContext(event: HookEvent, deadline: number): HookContext {
  const checkout = findCheckout(event.cwd);
  const session = describeSession(event, checkout);
  const warnings = new Set<string>();
  const record = (entry: JournalEntry): void => {
    try {
      appendToJournal(session, entry, event.subagent?.id);
    } catch (error) {
      warnings.add(`paqad cannot write its journal, so the dashboard misses this session: ${errorMessage(error)}`);
    }
  };
  return { event, adapter: ADAPTERS[event.host], checkout, session, deadline, warnings, record };
}

export function describeSession(event: HookEvent, checkout: Pick<Checkout, 'root' | 'name' | 'git'>): SessionRef {
  const { pid, shared } = ADAPTERS[event.host].findProcess(process.env);
  const socket = process.env.TMUX?.split(',')[0];
  const pane = process.env.TMUX_PANE;
  return {
    key: sessionKey(event.host, event.sessionId),
    host: event.host,
    root: checkout.root,
    project: checkout.name,
    branch: checkout.git?.branch,
    enforcement: 'inbox',
    pid,
    sharedProcess: shared,
    transcriptPath: event.transcriptPath,
    tmux: socket && pane && !shared ? { socket, pane } : undefined,
  };
}
