import type { JournalRow } from '../journal/row.ts';
import type { SessionRef } from './session-ref.ts';
import { explainWaitEnd, type Wait } from './waits.ts';

const REMEMBERED_ENDINGS = 20;
const MAX_OPEN_CALLS = 20;

export type Session = {
  readonly ref: SessionRef;
  /** Kept across `/clear`, so that the session keeps its place in the list. */
  readonly startedAt: number;
  readonly lastAt: number;
  readonly phase: 'working' | 'idle' | 'ended';
  readonly phaseSince: number;
  readonly prompt?: string;
  readonly closingMessage?: string;
  readonly openCalls: readonly { readonly call: string; readonly summary: string; readonly since: number }[];
  readonly waits: readonly Wait[];
  /** The latest waits that ended, and why. */
  readonly endedWaits: readonly { readonly id: string; readonly cause: string }[];
  readonly subagents: readonly { readonly id: string; readonly type: string }[];
  /** An internal error that let a call through unchecked. */
  readonly fault?: string;
};

/** Folds one journal row into the sessions. Any row can be a session's first, as hooks may be installed mid-session. */
export function applyRow(sessions: Map<string, Session>, row: JournalRow): void {
  const known = sessions.get(row.session.key) ?? introduce(sessions, row);
  const session = { ...endWaits(known, row), ref: updateRef(known.ref, row.session), lastAt: row.at };
  sessions.set(row.session.key, { ...session, ...changesFrom(row, session) });
}

function introduce(sessions: Map<string, Session>, row: JournalRow): Session {
  const cleared = row.type === 'session-start' && row.source === 'clear' ? findCleared(sessions, row) : undefined;
  if (cleared) sessions.delete(cleared.ref.key);
  return {
    ref: row.session,
    startedAt: cleared?.startedAt ?? row.at,
    lastAt: row.at,
    phase: 'idle',
    phaseSince: row.at,
    openCalls: [],
    waits: [],
    endedWaits: [],
    subagents: [],
  };
}

/** `/clear` gives a new session id to the same agent in the same process. */
function findCleared(sessions: ReadonlyMap<string, Session>, { session: ref }: JournalRow): Session | undefined {
  const candidates = [...sessions.values()]
    .filter((other) => other.ref.host === ref.host && other.ref.pid === ref.pid)
    .sort((first, second) => second.lastAt - first.lastAt);
  const ownsProcess = ref.pid !== undefined && !ref.sharedProcess;
  return candidates.find((other) => other.phase === 'ended') ?? (ownsProcess ? candidates[0] : undefined);
}

/** A `cd` out of the repository does not move the session to another project. */
function updateRef(known: SessionRef, latest: SessionRef): SessionRef {
  if (latest.branch !== undefined || latest.root === known.root) return latest;
  return { ...latest, root: known.root, project: known.project, branch: known.branch, enforcement: known.enforcement };
}

function endWaits(session: Session, row: JournalRow): Session {
  const ended = session.waits.flatMap((wait) => {
    const cause = explainWaitEnd(wait, row);
    return cause === undefined ? [] : [{ id: wait.id, cause }];
  });
  if (ended.length === 0) return session;
  return {
    ...session,
    waits: session.waits.filter((wait) => !ended.some(({ id }) => id === wait.id)),
    endedWaits: [...session.endedWaits.slice(-REMEMBERED_ENDINGS), ...ended],
  };
}

function changesFrom(row: JournalRow, session: Session): Partial<Session> {
  const enter = (phase: Session['phase']): Partial<Session> =>
    session.phase === phase ? {} : { phase, phaseSince: row.at };
  // A background subagent's calls do not put its idle parent back to work.
  const resume = (): Partial<Session> => (row.subagent === undefined ? enter('working') : {});

  switch (row.type) {
    case 'session-start':
      return row.source === 'compact' ? {} : { ...enter('idle'), openCalls: [], subagents: [], fault: undefined };
    case 'session-end':
      return { ...enter('ended'), openCalls: [], subagents: [] };
    case 'prompt':
      return { ...resume(), prompt: row.text ?? session.prompt, closingMessage: undefined };
    case 'tool-start': {
      const call = { call: row.call, summary: row.summary, since: row.at };
      return { ...resume(), openCalls: [...session.openCalls, call].slice(-MAX_OPEN_CALLS) };
    }
    case 'tool-end':
      return { openCalls: session.openCalls.filter(({ call }) => !row.calls.includes(call)) };
    case 'turn-end':
      return { ...enter('idle'), openCalls: [], closingMessage: row.message };
    case 'resume':
      return resume();
    case 'interrupt':
    case 'idle':
      return session.phase === 'working' ? { ...enter('idle'), openCalls: [] } : {};
    case 'subagent-start':
      return { subagents: [...withoutSubagent(session, row), { id: row.subagent ?? '', type: row.agentType }] };
    case 'subagent-stop':
      return { subagents: withoutSubagent(session, row) };
    case 'wait': {
      // A host's notice of an open prompt adds nothing to a wait that is already known.
      if (row.call === undefined && row.hookPid === undefined && session.waits.length > 0) return {};
      const { id, kind, summary, call, subagent, hookPid } = row;
      return { ...resume(), waits: [...session.waits, { id, kind, summary, call, subagent, hookPid, since: row.at }] };
    }
    case 'fault':
      return { fault: row.message };
    default:
      return {};
  }
}

function withoutSubagent(session: Session, row: JournalRow): Session['subagents'] {
  return session.subagents.filter(({ id }) => id !== row.subagent);
}
