import { writeFileSync } from 'node:fs';

/** Marks the second Stop hook, which Claude Code runs in the background. */
export const WAKE_OPTION = '--wake';
/** The host's limit for that hook. */
export const WAKE_TIMEOUT_SECS = 7 * 86_400;

/**
 * Print mode waits for the hook to end, and so would a release without `asyncRewake`, which does not set the variable.
 * On Windows the shell around the hook may not pass its exit code on.
 */
export function mayWaitToWake(): boolean {
  return process.env.CLAUDE_CODE_SESSION_ATTENDED === '1' && process.platform !== 'win32';
}

/** Starts a turn with this text, once the hook has ended. */
export function wakeClaude(text: string): void {
  writeFileSync(2, text);
  process.exitCode = 2;
}
