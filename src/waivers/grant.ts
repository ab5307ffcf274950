import { appendToJournal } from '../journal/files.ts';
import { appendToLedger } from '../ledger/ledger.ts';
import { postMessage } from '../messages/post.ts';
import { openProject } from '../project/project.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { ensureOpenChange, findOpenChange } from '../stages/open-change.ts';
import { writeRecord } from '../state/records.ts';
import { maskSecrets } from '../text/mask-secrets.ts';
import { waiverPath, type Waiver } from './waiver.ts';

/** Waives a refusal after the fact. Only a key on the dashboard leads here. */
export function grantWaiver(waiver: Waiver, session: SessionRef, summary: string, why: string): void {
  requireWaiversOn(waiver.root);
  if (!waiver.once) ensureOpenChange(waiver.root, session);
  const path = waiverPath(waiver, session.key);
  if (!path) throw new Error('There is no open change to tie this waiver to.');
  // The evidence comes first: a waiver must never be in force without its row.
  logWaiver(waiver, session, summary, why);
  writeRecord(path, { grantedAt: Date.now() });
  postMessage(
    session,
    `paqad: the user waived the ${waiver.gate} gate's refusal of "${summary}". Try it again.`,
    'waiver',
  );
}

export function requireWaiversOn(root: string): void {
  if (!openProject(root).settings.waivers) throw new Error('Waivers are off in this project (waivers=off).');
}

/** Writes a waiver to the feed, and to the ledger where the project has one. */
export function logWaiver(
  { root, gate }: Pick<Waiver, 'root' | 'gate'>,
  session: SessionRef,
  subject: string,
  why = '',
): void {
  const summary = `${gate}: ${subject}`;
  if (openProject(root).onboarded) {
    appendToLedger(root, { type: 'waiver', summary, gate, why, change: findOpenChange(root, session.key) }, session);
  }
  appendToJournal(session, {
    type: 'note',
    topic: 'waiver',
    word: 'waived',
    tone: 'attention',
    summary,
    detail: maskSecrets(why),
  });
}
