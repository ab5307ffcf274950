import type { SessionRef } from '../sessions/session-ref.ts';
import { findCodexSandbox, isInCodexSandbox } from './codex-cli/sandbox.ts';

/**
 * A `launcher` runs the command that follows it as the agent's own would run; it is empty for a process that is in the
 * sandbox already. With a `fault`, nothing may be run.
 */
export type Sandbox = { readonly launcher: readonly string[] } | { readonly fault: string };

/** Nothing when the session's commands run unconfined, or in a sandbox that paqad cannot enter. */
export function findSandbox(session: SessionRef): Sandbox | undefined {
  return session.host === 'codex-cli' ? findCodexSandbox(session) : undefined;
}

/** For a command that an agent runs itself. */
export function findOwnSandbox(env: NodeJS.ProcessEnv): Sandbox | undefined {
  return isInCodexSandbox(env) ? { launcher: [] } : undefined;
}
