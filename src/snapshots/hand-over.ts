import { renameSync } from 'node:fs';
import type { HookContext } from '../hook/context.ts';
import type { SessionRef } from '../sessions/session-ref.ts';
import { ignoreMissing, readText, removeFile } from '../state/files.ts';
import { checkoutStatePath } from '../state/paths.ts';
import { parseVersioned, writeRecord } from '../state/records.ts';
import { locateStore } from './store.ts';
import { addRoot, listTouchedRoots, readTrack, removeRoot, trackPath } from './track.ts';

type Offer = { readonly key: string; readonly at: number };

/** `/clear` gives a session a new id. One that stops without a verdict leaves word under its host's process. */
export function offerChanges(session: SessionRef): void {
  if (session.pid !== undefined && listTouchedRoots(session.key).length > 0)
    writeRecord(offerPath(session), { key: session.key, at: Date.now() });
}

export function adoptChanges(context: HookContext): void {
  const { session } = context;
  const offer = parseVersioned(readText(offerPath(session)) ?? 'null') as Offer | undefined;
  if (!offer || offer.key === session.key) return;
  for (const root of listTouchedRoots(offer.key)) {
    const store = locateStore(context.projectAt(root));
    // Where one process serves several windows, the offer may be from one that has since gone back to work.
    if (session.sharedProcess && readTrack(store, offer.key).some(({ at }) => at > offer.at)) continue;
    addRoot(session.key, 'touched', root);
    ignoreMissing(() => renameSync(trackPath(store, offer.key), trackPath(store, session.key)));
    removeRoot(offer.key, 'touched', root);
  }
  removeFile(offerPath(session));
}

function offerPath({ root, host, pid }: SessionRef): string {
  return checkoutStatePath(root, 'processes', `${host}-${pid}-unjudged.json`);
}
