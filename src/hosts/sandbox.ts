import type { SessionRef } from '../sessions/session-ref.ts';
import { findCodexSandbox } from './codex-cli/sandbox.ts';

/** A `launcher` runs the command that follows it as the agent's own would run. With a `fault`, nothing may be run. */
export type Sandbox = { readonly launcher: readonly [string, ...string[]] } | { readonly fault: string };

/** Nothing when the session's commands run unconfined, or in a sandbox that paqad cannot enter. */
export function findSandbox(session: SessionRef): Sandbox | undefined {
  return session.host === 'codex-cli' ? findCodexSandbox(session) : undefined;
}
