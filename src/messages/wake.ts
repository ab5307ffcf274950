import { quotePrompt } from '../hosts/gemini-cli/quote-prompt.ts';
import { appendToJournal } from '../journal/files.ts';
import type { Session } from '../sessions/fold.ts';
import { listInbox, removeEntry, returnEntry, takeEntry, type Queued } from '../sessions/inbox.ts';
import { sessionStatePath } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { ringWaiter } from './bell.ts';
import { readOpenQuestion } from './closing-question.ts';
import { describeMessage } from './feed.ts';
import { pastePrompt } from './paste.ts';

/** Only this is typed. The prompt's hook carries the message, so no word of it can act as a command, or arrive twice. */
const PROMPT = 'paqad: I sent you something from the dashboard. It comes with this prompt, as context: act on it.';
const PATIENCE_MS = 10_000;

/** Kept on disk, so that a restarted dashboard does not try the same way again. */
type Attempt = { readonly entry: string; readonly way: 'hook' | 'pane'; readonly at: number };

/** Starts a turn in an idle agent, for one entry of its inbox. Throws with what stands in the way. */
export async function wakeAgent(session: Session, entry: Queued, isStillIdle: () => boolean): Promise<void> {
  const { key, enforcement } = session.ref;
  if (enforcement === 'record') return pasteWhole(session, entry, isStillIdle);
  const path = sessionStatePath(key, 'woken.json');
  const latest = readRecord<Attempt>(path);
  const earlier = latest?.entry === entry.name ? latest : undefined;
  const note = (way: Attempt['way']): void => writeRecord(path, { entry: entry.name, way, at: Date.now() });

  if (earlier && Date.now() - earlier.at < PATIENCE_MS) return;
  if (earlier?.way === 'pane') throw new Error('paqad typed a prompt in its pane, but no turn began. Look there.');
  const ring = (): boolean => {
    const hasRung = readRecord<Attempt>(path)?.entry !== entry.name && ringWaiter(session.ref);
    if (hasRung) note('hook');
    return hasRung;
  };
  const commit = (): boolean => {
    const isWanted = isStillIdle() && listInbox(key).some(({ name, isTaken }) => name === entry.name && !isTaken);
    if (isWanted) note('pane');
    return isWanted;
  };
  // Claude Code tells a model that a hook has woken to take nothing for an answer, so a reply tries the pane first.
  if (!readOpenQuestion(session) && ring()) return;
  try {
    await pastePrompt(session, { text: PROMPT, commit });
  } catch (error) {
    if (!ring()) throw error;
  }
}

/** With `gemini_mode=record` no hook says anything, so the text itself is typed. */
async function pasteWhole(session: Session, entry: Queued, isStillIdle: () => boolean): Promise<void> {
  let taken: Queued | undefined;
  const commit = (): boolean => (taken = isStillIdle() ? takeEntry(entry) : undefined) !== undefined;
  // Once it is in the box it must not be typed again, whatever happens to the dashboard.
  const onPasted = (): void => {
    if (taken) removeEntry(taken);
  };
  try {
    await pastePrompt(session, { text: quotePrompt(entry.text), commit, onPasted });
  } catch (error) {
    if (taken) returnEntry(taken, session.ref.key);
    throw error;
  }
  if (taken && entry.label && entry.isLastPart) appendToJournal(session.ref, describeMessage(entry.label, 'delivered'));
}
