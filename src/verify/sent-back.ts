import { rmSync, writeFileSync } from 'node:fs';
import type { EventOf } from '../hosts/event.ts';
import { errorCode, statIfExists, withFolder } from '../state/files.ts';
import { sessionStatePath } from '../state/paths.ts';

/** Only paqad's own send-back has it. A person's starts a new turn, with a send-back of its own. */
export const ONCE_ONLY = 'paqad sends a turn back only once.';

/** True once in a turn. The hosts' own guards cannot be relied on: Gemini CLI's resets with every tool call. */
export function claimSendBack(sessionKey: string): boolean {
  const path = claimPath(sessionKey);
  try {
    withFolder(path, () => writeFileSync(path, '', { flag: 'wx' }));
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

/** Gemini CLI gives a send-back to the model as if the person had typed it, which begins no new turn. */
export function beginTurn(sessionKey: string, { typed, text, subagent }: EventOf<'prompt'>): void {
  const path = claimPath(sessionKey);
  if (typed && !subagent && !text.includes(ONCE_ONLY) && statIfExists(path)) rmSync(path, { force: true });
}

function claimPath(sessionKey: string): string {
  return sessionStatePath(sessionKey, 'sent-back');
}
