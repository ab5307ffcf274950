import { appendToLedger } from '../ledger/ledger.ts';
import { logWaiver, requireWaiversOn } from '../waivers/grant.ts';
import { summarizeVerdict } from './describe.ts';
import { markVerdict, readVerdict } from './records.ts';
import { startRun } from './start-run.ts';
import { restoreEnvironment } from './surroundings.ts';
import { CHANGED_FILES, isRunning, SAFE, type Verdict } from './verdict.ts';

export { composeSendBack } from './describe.ts';
export { checkFreshness, type Freshness } from './freshness.ts';
export { listVerdicts, readVerdict, verdictsFolder } from './records.ts';

/** Judges the checkout as it is now, in the session's sandbox, and reuses no result. Returns the running verdict. */
export function rerunVerdict(verdict: Verdict): Verdict {
  const { root, session, tree, before, ref, work, files, carried, message, items } = requireFinished(verdict);
  const turn = { root, session, tree, before, ref, work, files, carried, message };
  const draft = { ...turn, items: items.filter(({ name }) => name === CHANGED_FILES), isRerun: true };
  return startRun(draft, restoreEnvironment(session.key, process.env));
}

/** A person has seen it. The word stays as it is. */
export function acceptVerdict(verdict: Verdict): void {
  const { root, session, word, tree, work } = requireFinished(verdict);
  appendToLedger(root, { type: 'verdict-accepted', summary: `accepted: ${word}`, tree, change: work?.id }, session);
  markVerdict(verdict, { acceptedAt: Date.now() });
}

/** Only a key on the dashboard leads here. */
export function waiveVerdict(verdict: Verdict, why: string): void {
  const current = requireFinished(verdict);
  requireWaiversOn(current.root);
  if (current.word === SAFE) throw new Error('There is nothing to waive.');
  logWaiver(
    { root: current.root, gate: 'verdict' },
    current.session,
    `${current.word}, ${summarizeVerdict(current)}`,
    why,
  );
  markVerdict(current, { waived: { at: Date.now(), why } });
}

/** For a person's send-back, once its text is on its way to the agent. */
export function recordSentBack(verdict: Verdict, by: 'paqad' | 'the user' = 'the user'): void {
  const { root, session, tree, work } = verdict;
  markVerdict(verdict, { sentBackAt: Date.now() });
  appendToLedger(root, { type: 'sent-back', summary: `sent back by ${by}`, tree, change: work?.id }, session);
}

function requireFinished({ id, session, root }: Verdict): Verdict {
  const current = readVerdict(session.key, root);
  if (current?.id !== id) throw new Error('A newer verdict has replaced this one.');
  if (isRunning(current)) throw new Error('The checks are still running.');
  return current;
}
