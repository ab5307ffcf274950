import type { HostId } from '../../../src/hosts/event.ts';
import type { RunResult } from '../world.ts';

/** A hook's output, and what its host would make of it. */
export type HookReply = RunResult & {
  /** Absent when the hook printed nothing. */
  readonly json?: any;
  /** `none` leaves the host to its usual flow. At a turn's end, `refused` sends the agent back. */
  readonly decision: 'none' | 'allowed' | 'refused' | 'prompt';
  readonly refused: boolean;
  readonly reason?: string;
  /** Text for the model. */
  readonly context?: string;
  /** Text for the person, in the agent's window. */
  readonly notice?: string;
  /** Claude Code's answers, by question. The other hosts get theirs as `reason`. */
  readonly answers?: Readonly<Record<string, string>>;
};

const DECISIONS: Readonly<Record<string, HookReply['decision']>> = {
  allow: 'allowed',
  deny: 'refused',
  block: 'refused',
  ask: 'prompt',
};

export function readReply(host: HostId, result: RunResult): HookReply {
  const json = result.stdout.trim() === '' ? undefined : JSON.parse(result.stdout);
  const specific = json?.hookSpecificOutput;
  // Gemini CLI ignores the other hosts' decision fields.
  const own = host === 'gemini-cli' ? undefined : specific;
  const word = result.exitCode === 2 ? 'deny' : (own?.permissionDecision ?? own?.decision?.behavior ?? json?.decision);
  const decision = DECISIONS[word] ?? 'none';
  const reason = own?.permissionDecisionReason ?? own?.decision?.message ?? json?.reason;
  return {
    ...result,
    json,
    decision,
    refused: decision === 'refused',
    reason: result.exitCode === 2 ? result.stderr : reason,
    context: specific?.additionalContext,
    notice: json?.systemMessage,
    answers: (own?.updatedInput ?? own?.decision?.updatedInput)?.answers,
  };
}

/** Await it for the reply, or keep it and look at `held` meanwhile. */
export type PendingReply = Promise<HookReply> & {
  /** True until the hook has ended. Wait for its card first: a hook that has only just started is not yet held. */
  readonly held: boolean;
};

export function trackReply(reply: Promise<HookReply>): PendingReply {
  const pending = Object.assign(
    reply.finally(() => (pending.held = false)),
    { held: true },
  ) as Promise<HookReply> & { held: boolean };
  return pending;
}
