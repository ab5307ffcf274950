import { listEditedPaths } from '../edits/file-edit.ts';
import { fingerprintCall } from '../hosts/describe-call.ts';
import { MESSAGE_LENGTH, type WaitResult } from '../journal/row.ts';
import { isProcessAlive } from '../sessions/process-alive.ts';
import { askDashboard, type AskResult } from '../socket/client.ts';
import type { Ask } from '../socket/protocol.ts';
import { statIfExists } from '../state/files.ts';
import { maskedExcerpt } from '../text/mask-secrets.ts';
import { uniqueId } from '../text/short-hash.ts';
import type { CallContext } from './context.ts';
import { summarizeForJournal } from './journal-event.ts';

export { describeRemembering } from '../approvals/permit.ts';
export { previewCall } from './preview.ts';

/** How long a hold may keep the host's own prompt hidden while nobody touches the dashboard. */
const HIDDEN_PROMPT_MS = 120_000;

const WAIT_RESULTS: Readonly<Record<AskResult['choice'], WaitResult>> = {
  allow: 'allowed',
  refuse: 'refused',
  answer: 'answered',
  'hand-back': 'handed back',
  retired: 'retired',
  closed: 'unanswered',
  unanswered: 'unanswered',
};

export type Hold = {
  /** Called again whenever the card has to be shown afresh. */
  describe(note?: string): Ask;
  /** The host would show a prompt of its own if this hold ended without an answer. */
  readonly replacesPrompt: boolean;
  /** Polled; true once the wait is over without an answer on this card. */
  readonly isOver?: () => boolean;
};

/** Holds a call for a card. An approval only counts if the files are still as the card showed them. */
export async function holdCall(context: CallContext, hold: Hold, note?: string): Promise<AskResult> {
  const shown = stampFiles(context);
  const result = await waitForAnswer(context, hold.describe(note), hold);
  if (result.choice !== 'allow' || stampFiles(context) === shown) return result;
  return holdCall(context, hold, 'The file changed while you were reading. This is the edit as it would land now.');
}

async function waitForAnswer(context: CallContext, ask: Ask, { replacesPrompt, isOver }: Hold): Promise<AskResult> {
  const { event, adapter, session, deadline } = context;
  const wait = { id: uniqueId(), kind: ask.kind, summary: summarizeForJournal(event.call, context) };
  const since = Date.now();
  context.record({ type: 'wait', ...wait, call: fingerprintCall(event.call), hookPid: process.pid });

  // A host that is killed, or that cancels a call without a signal, leaves its hook running.
  const isAbandoned = (): boolean =>
    isOver?.() === true ||
    (session.pid !== undefined && !isProcessAlive(session.pid)) ||
    (event.transcriptPath !== undefined && adapter.wasCancelled?.(event.transcriptPath, since) === true);
  const handBackAfterMs = replacesPrompt && adapter.hidesPromptWhileHeld(event) ? HIDDEN_PROMPT_MS : undefined;
  const result = await askDashboard({ id: wait.id, ask, session, handBackAfterMs }, { deadline, isAbandoned });

  const reason =
    'reason' in result ? maskedExcerpt(result.reason, MESSAGE_LENGTH) : 'cause' in result ? result.cause : undefined;
  context.record({
    type: 'wait-end',
    ...wait,
    result: isOver?.() ? 'settled' : WAIT_RESULTS[result.choice],
    waitedMs: Date.now() - since,
    reason,
  });
  return result;
}

function stampFiles({ event: { call } }: CallContext): string {
  const stats = call.kind === 'edit' ? listEditedPaths(call.edits).map(statIfExists) : [];
  return stats.map((stat) => `${stat?.ino}:${stat?.size}:${stat?.mtimeMs}:${stat?.ctimeMs}`).join();
}
