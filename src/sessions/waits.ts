import { ADAPTERS } from '../hosts/adapters.ts';
import type { JournalRow } from '../journal/row.ts';

/** Something that an agent needs a person for. */
export type Wait = {
  readonly id: string;
  readonly kind: string;
  readonly summary: string;
  readonly since: number;
  readonly call?: string;
  readonly subagent?: string;
  /** The hook that holds the call. Absent when the agent waits in its own window. */
  readonly hookPid?: number;
};

/** Why this row of the same session ends a wait; nothing when it does not. Hosts seldom tell the waiting hook. */
export function explainWaitEnd(wait: Wait, row: JournalRow): string | undefined {
  const sameAgent = wait.subagent === row.subagent;
  switch (row.type) {
    case 'wait-end':
      return row.id === wait.id ? row.result : undefined;
    case 'session-end':
      return 'its session ended';
    case 'tool-start':
      return sameAgent && wait.call === undefined ? 'answered elsewhere' : undefined;
    case 'tool-end':
      return sameAgent && (wait.call === undefined || row.calls.includes(wait.call)) ? 'answered elsewhere' : undefined;
    case 'subagent-stop':
      return sameAgent ? 'its subagent ended' : undefined;
    case 'interrupt':
      return sameAgent ? 'answered elsewhere' : undefined;
    case 'turn-end':
      return sameAgent || ADAPTERS[row.session.host].runsOnWhileHeld ? 'its turn ended' : undefined;
    case 'prompt':
    case 'idle':
      // A message typed mid-turn does not end a hold.
      return sameAgent && wait.hookPid === undefined ? 'answered elsewhere' : undefined;
    default:
      return undefined;
  }
}
