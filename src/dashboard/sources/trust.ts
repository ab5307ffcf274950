import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { JournalRow } from '../../journal/row.ts';
import { findSetupRoot, type Checkout } from '../../project/checkout.ts';
import { RULE_SCRIPTS_FOLDER } from '../../project/own-folder.ts';
import { openProject } from '../../project/project.ts';
import { statePath } from '../../state/paths.ts';
import { shortHash } from '../../text/short-hash.ts';
import type { Dashboard, StopSource } from '../dashboard.ts';
import { removeCard, syncCards } from '../queue.ts';
import { attempt } from '../toast.ts';
import { forEachProject } from './each-project.ts';
import { shareRuns } from './share-runs.ts';
import { watchFolder } from './watch-folder.ts';

/** Raises a card for each project whose checks or rule scripts this user has not approved. */
export function followTrust(dashboard: Dashboard): StopSource {
  return forEachProject(dashboard, (checkout) => followCheckout(dashboard, checkout));
}

function followCheckout({ store, rowListeners }: Dashboard, checkout: Checkout): StopSource {
  const id = `trust:${shortHash(checkout.root)}`;
  let putOff: string | undefined;
  const refresh = shareRuns(async (): Promise<void> => {
    const { approve, listUnapproved } = await import('../../trust/approved.ts');
    const { trustCard } = await import('../cards/trust.ts');
    const items = openProject(checkout.root).enforcement === 'full' ? listUnapproved(checkout) : [];
    const card = trustCard(id, checkout, items, {
      approve() {
        approve(checkout, items);
        removeCard(store, id);
      },
      putOff() {
        putOff = card.revision;
        removeCard(store, id);
      },
    });
    syncCards(store, id, items.length > 0 && card.revision !== putOff ? [card] : [], 'No longer needs approval');
  });
  // Scripts may lie in deeper folders than are watched, so each turn looks again.
  const onRow = ({ type, session }: JournalRow): void => {
    if ((type === 'prompt' || type === 'turn-end') && session.root === checkout.root) attempt(store, refresh);
  };
  rowListeners.add(onRow);
  mkdirSync(statePath('approved'), { recursive: true, mode: 0o700 });
  const folders = [
    join(findSetupRoot(checkout.root), '.paqad'),
    join(checkout.root, RULE_SCRIPTS_FOLDER),
    statePath('approved'),
  ];
  const stops = folders.map((folder) => watchFolder(store, folder, refresh));
  return async () => {
    rowListeners.delete(onRow);
    for (const stop of stops) await stop();
  };
}
