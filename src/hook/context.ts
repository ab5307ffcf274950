import type { CallFacts } from '../gates/facts.ts';
import type { HostAdapter, Reply } from '../hosts/adapter.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import type { EventOf, HookEvent } from '../hosts/event.ts';
import { appendToJournal } from '../journal/files.ts';
import type { JournalEntry } from '../journal/row.ts';
import { findCheckout } from '../project/checkout.ts';
import { configureCheckout, type Project } from '../project/project.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { errorMessage } from '../text/format.ts';
import { describeSession } from './describe-session.ts';
import { noticeOnce } from './faults.ts';

/** What every part of one hook run needs to know. */
export type HookContext<Event extends HookEvent = HookEvent> = {
  readonly event: Event;
  readonly adapter: HostAdapter;
  /** The project that the agent works from. A call may write to another. */
  readonly project: Project;
  readonly session: SessionRef;
  /** Present on the events of one tool call: before it, its permission request, and after it. */
  readonly facts?: CallFacts;
  /** When every hold of this run must have ended, in milliseconds since 1970. */
  readonly deadline: number;
  /** Joined to the reply when the run ends. */
  readonly asides: Reply[];
  /** The project that holds a folder. One root gives one object. */
  projectAt(folder: string): Project;
  /** Appends to the journal. Never throws: a full disk must not switch the gates off. */
  record(entry: JournalEntry): void;
  /** Shows a text in the agent's window, once per session. */
  warnOnce(text: string): void;
};

export type CallContext = HookContext<EventOf<'before-tool' | 'permission'>> & { readonly facts: CallFacts };

export function createContext(event: HookEvent, deadline: number, asides: Reply[] = []): HookContext {
  const adapter = ADAPTERS[event.host];
  const hostProcess = adapter.findProcess(process.env);
  // A shared process has the variables of whichever window started it.
  const env = hostProcess.shared ? {} : process.env;
  const projects = new Map<string, Project>();

  function projectAt(folder: string): Project {
    const checkout = projects.get(folder) ?? findCheckout(folder);
    const found = projects.get(checkout.root) ?? configureCheckout(checkout, event.host, env);
    projects.set(folder, found).set(found.root, found);
    return found;
  }

  function record(entry: JournalEntry): void {
    try {
      appendToJournal(session, entry, event.subagent?.id);
    } catch (error) {
      warnOnce(`paqad cannot write its journal, so the dashboard misses this session: ${errorMessage(error)}`);
    }
  }

  function warnOnce(text: string): void {
    if (!asides.some(({ notice }) => notice === text)) asides.push(noticeOnce(event, text));
  }

  const project = projectAt(event.cwd);
  const session = describeSession(event, project, hostProcess);
  return { event, adapter, project, session, deadline, asides, projectAt, record, warnOnce };
}
