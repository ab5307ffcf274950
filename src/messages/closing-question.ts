import { rmSync } from 'node:fs';
import type { HookContext } from '../hook/context.ts';
import { isAttended } from '../hosts/attended.ts';
import type { EventOf } from '../hosts/event.ts';
import { MESSAGE_LENGTH } from '../journal/row.ts';
import type { Session } from '../sessions/fold.ts';
import { sessionStatePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { findClosingQuestion } from './find-question.ts';

export const QUESTION_PREFIX = 'closing-question:';

export type ClosingQuestion = { readonly at: number; readonly question: string };

/** For a turn that has really ended. The journal keeps only the start of a long message, and the question is at its end. */
export function noteClosingQuestion(context: HookContext<EventOf<'turn-end'>>): void {
  const found = findClosingQuestion(context.event.message);
  if (found === undefined || !isAttended(context.event.host)) return;
  const question = maskedExcerpt(found, MESSAGE_LENGTH);
  writeRecord(questionPath(context.session.key), { at: Date.now(), question });
  context.record({ type: 'note', topic: 'question', word: 'asks', tone: 'attention', summary: question });
}

/** The question on which an idle session's last turn ended. */
export function readOpenQuestion({ ref, phase, phaseSince, closingMessage }: Session): ClosingQuestion | undefined {
  if (phase !== 'idle' || closingMessage === undefined) return undefined;
  const asked = readRecord<ClosingQuestion>(questionPath(ref.key));
  return asked && asked.at >= phaseSince ? asked : undefined;
}

export function forgetClosingQuestion(sessionKey: string): void {
  rmSync(questionPath(sessionKey), { force: true });
}

function questionPath(sessionKey: string): string {
  return sessionStatePath(sessionKey, 'question.json');
}
