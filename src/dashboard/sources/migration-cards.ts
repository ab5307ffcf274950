import type { JournalRow } from '../../journal/row.ts';
import { awaitsReview, isBlocked, listChangedMigrations } from '../../migrations/changed.ts';
import { nameExactly, REVIEW_ITEM, type Migration } from '../../migrations/migration.ts';
import { recordReview, waiveRisks } from '../../migrations/reviews.ts';
import type { Checkout } from '../../project/checkout.ts';
import { keepsEvidence, openProject, type Project } from '../../project/project.ts';
import { queueMessage } from '../../sessions/inbox.ts';
import type { SessionRef } from '../../sessions/session-ref.ts';
import { shortHash } from '../../text/short-hash.ts';
import { listVerdicts, rerunVerdict } from '../../verify/store.ts';
import { isRunning } from '../../verify/verdict.ts';
import { migrationCard } from '../cards/migration.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Actions } from '../panel.ts';
import { removeCard, syncCards } from '../queue.ts';
import { shareRuns } from './share-runs.ts';

/** Returns how to bring one checkout's cards up to date, after the journal row that calls for it. */
export function keepMigrationCards(dashboard: Dashboard, checkout: Checkout): (row?: JournalRow) => Promise<void> {
  const { store, tickListeners } = dashboard;
  const prefix = `migration:${shortHash(checkout.root)}:`;
  const putOff = new Set<string>();
  let session: SessionRef | undefined;
  let isReviewedInTurn = false;
  let looks = 0;
  let shown: readonly Migration[] = [];

  // A held run shows the same migration, and one question is enough.
  const isOnHeldCard = (migration: Migration): boolean =>
    store
      .getState()
      .cards.some(
        ({ urgency, retired, lines }) =>
          urgency === 'held' &&
          retired === undefined &&
          lines.some(({ spans }) => spans[0]?.text === nameExactly(migration)),
      );
  store.subscribe(({ cards }, previous) => {
    const doubled = cards === previous.cards ? [] : shown.filter(isOnHeldCard);
    shown = shown.filter((migration) => !doubled.includes(migration));
    for (const { path } of doubled) removeCard(store, prefix + path);
  });

  const lookSoon = shareRuns(lookNow);
  function refresh(): Promise<void> {
    looks++;
    return lookSoon();
  }

  async function lookNow(): Promise<void> {
    const look = looks;
    const project = openProject(checkout.root);
    const waiting = await listWaiting(project);
    const wanted = waiting.filter((migration) => !putOff.has(migration.digest) && !isOnHeldCard(migration));
    const cards = wanted.map((each) => migrationCard(prefix + each.path, checkout, each, listActions(project, each)));
    const drawn = await Promise.all(cards);
    if (look !== looks) return;
    shown = wanted;
    syncCards(store, prefix, drawn, 'No longer needs a review');
  }

  function listActions(project: Project, migration: Migration): Actions {
    const close = (): void => removeCard(store, prefix + migration.path);
    const approve = async (): Promise<void> => {
      recordReview(project, migration, session);
      close();
      await Promise.all([refresh(), rerunOnceReviewed()]);
    };
    const sendBack = (reason: string): void => {
      const key = (session ?? store.getState().sessions.find(({ ref }) => ref.root === checkout.root)?.ref)?.key;
      if (key && reason)
        queueMessage(key, `paqad: the user did not approve the migration ${migration.path}: ${reason}`);
      putOff.add(migration.digest);
      close();
    };
    const waive = (why: string): Promise<void> => {
      waiveRisks(project, migration, why, session);
      return approve();
    };
    const refuse = { label: 'send back', prompt: 'Reason', submit: sendBack };
    if (!isBlocked(project, migration)) return { allow: { label: 'approve', run: approve }, refuse };
    return { refuse, ...(project.settings.waivers && { waive: { prompt: 'Why', submit: waive } }) };
  }

  async function rerunOnceReviewed(): Promise<void> {
    if ((await listWaiting(openProject(checkout.root))).length === 0) rerunHeldUp();
  }

  /** A verdict that is still running may have looked before the review, so it is waited for. */
  function rerunHeldUp(): void {
    const verdicts = listVerdicts(checkout.root);
    if (verdicts.some(isRunning)) return void tickListeners.add(rerunHeldUp);
    tickListeners.delete(rerunHeldUp);
    for (const verdict of verdicts) {
      if (verdict.items.some(({ name, status }) => name === REVIEW_ITEM && status === 'fail')) rerunVerdict(verdict);
    }
  }

  return async (row) => {
    session = row?.session ?? session;
    isReviewedInTurn ||= row?.type === 'note';
    if (row?.type === 'turn-end' || row?.type === 'outcome') putOff.clear();
    await refresh();
    // Not sooner: the checks would run beside the migration that was just allowed.
    if (row?.type !== 'turn-end' || !isReviewedInTurn) return;
    isReviewedInTurn = false;
    await rerunOnceReviewed();
  };
}

async function listWaiting(project: Project): Promise<Migration[]> {
  const changed = keepsEvidence(project) ? await listChangedMigrations(project) : [];
  return changed.filter((migration) => awaitsReview(project, migration));
}
