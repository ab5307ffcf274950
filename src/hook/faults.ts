import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Reply } from '../hosts/adapter.ts';
import { ADAPTERS } from '../hosts/adapters.ts';
import type { HookEvent } from '../hosts/event.ts';
import { appendToJournal } from '../journal/files.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import { sessionKey, type SessionRef } from '../sessions/session-ref.ts';
import { errorCode, withFolder } from '../state/files.ts';
import { appendRow } from '../state/json-lines.ts';
import { sessionStatePath, statePath } from '../state/paths.ts';
import { errorMessage } from '../text/format.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { shortHash } from '../text/short-hash.ts';
import { describeSession } from './describe-session.ts';

const CANNOT_WRITE: ReadonlySet<string | undefined> = new Set(['ENOSPC', 'EDQUOT', 'EROFS']);

/** An internal error lets work continue, but never quietly. */
export function reportFault(error: unknown, event: HookEvent, knownSession?: SessionRef): Reply {
  const message = maskedExcerpt(errorMessage(error), 300);
  const log = statePath('errors.jsonl');
  try {
    const place = { root: event.cwd, name: basename(event.cwd), enforcement: 'off' } as const;
    const session = knownSession ?? describeSession(event, place, ADAPTERS[event.host].findProcess(process.env));
    appendToJournal(session, { type: 'fault', message });
    const stack = maskedExcerpt((error instanceof Error && error.stack) || message, MESSAGE_LENGTH);
    appendRow(log, { at: Date.now(), session: session.key, event: event.kind, stack });
  } catch {
    // The notice below is all that can be done when nothing can be written.
  }
  const reply = noticeOnce(event, `paqad failed, so this session is unguarded: ${message} (details in ${log})`);
  if (!CANNOT_WRITE.has(errorCode(error))) return reply;
  return {
    ...reply,
    context: `paqad cannot write its state (${message}). If a refusal does not clear, tell the user.`,
  };
}

/** Shows a text in the agent's window, unless this session has shown it already. */
export function noticeOnce(event: HookEvent, notice: string): Reply {
  if (!ADAPTERS[event.host].carriesNotice(event)) return {};
  const marker = sessionStatePath(sessionKey(event.host, event.sessionId), 'noticed', shortHash(notice));
  try {
    withFolder(marker, () => writeFileSync(marker, '', { flag: 'wx' }));
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return {};
  }
  return { notice };
}
