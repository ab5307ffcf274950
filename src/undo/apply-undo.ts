import { chmodSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findCheckout } from '../project/checkout.ts';
import { queueMessage } from '../sessions/inbox.ts';
import { findBlockingParent } from '../snapshots/named-files.ts';
import { NOT_KEPT, readBlobs } from '../snapshots/read-contents.ts';
import { saveChange, type ChangeRef } from '../snapshots/saved-change.ts';
import { LINK_MODE, type FileChange, type FileVersion } from '../snapshots/snapshot.ts';
import { locateStore, toAbsolutePath, type Store } from '../snapshots/store.ts';
import { usualPermissions } from '../snapshots/taken.ts';
import { errorMessage } from '../text/format.ts';
import { uniqueId } from '../text/short-hash.ts';
import { planUndo, type Refusal, type UndoPlan } from './plan-undo.ts';

const MAX_NAMED_FILES = 30;

export type UndoResult = {
  readonly undone: readonly FileChange[];
  readonly refused: readonly Refusal[];
  /** The undo as a change of its own, which can be undone in turn. */
  readonly ref?: ChangeRef;
};

/** Carries out those steps of a plan that still hold, and tells the session's agent. */
export async function applyUndo(plan: UndoPlan): Promise<UndoResult> {
  const checkout = findCheckout(plan.ref.root);
  const store = locateStore(checkout);
  const blobs = await readBlobs(
    store,
    plan.steps.flatMap(({ after }) => after?.oid ?? []),
  );
  // The preview may have been on screen for a long time.
  const fresh = await planUndo(plan.ref);
  const previewed = new Set(plan.steps.map(({ path }) => path));
  const steps = fresh.steps.filter(({ path }) => previewed.has(path));
  const refused = [...fresh.refused];
  if (steps.length === 0) return { undone: [], refused };

  const { sessionKey } = plan;
  const label = `the undo of ${plan.label}`;
  // Saved first, so that an undo that is cut off can be taken back too.
  const files = steps.map((step) => ({ ...step, blame: 'session' }) as const);
  const ref = saveChange(checkout, { kind: 'undo', label, sessionKey, files });
  const undone: FileChange[] = [];
  // A deletion may make room for a file of its folder's name, or the other way round.
  for (const step of [...steps.filter(({ after }) => !after), ...steps.filter(({ after }) => after)]) {
    try {
      if (step.after) restoreFile(store, step.path, step.after, blobs.get(step.after.oid));
      else deleteFile(toAbsolutePath(store, step.path), [checkout.root, store.top]);
      undone.push(step);
    } catch (error) {
      refused.push({ path: step.path, reason: errorMessage(error) });
    }
  }
  if (sessionKey && undone.length > 0) queueMessage(sessionKey, describeForAgent(plan, undone));
  return { undone, refused, ref };
}

function restoreFile(store: Store, path: string, { mode, permissions }: FileVersion, content?: Buffer): void {
  const blocker = findBlockingParent(store, path);
  if (blocker || !content) throw new Error(blocker ? `${blocker} is no longer a folder` : NOT_KEPT);
  const target = toAbsolutePath(store, path);
  const draft = join(dirname(target), `.paqad-undo-${uniqueId()}`);
  mkdirSync(dirname(target), { recursive: true });
  try {
    if (mode === LINK_MODE) symlinkSync(content, draft);
    else {
      writeFileSync(draft, content, { mode: 0o600 });
      chmodSync(draft, permissions ?? usualPermissions(mode));
    }
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Like git, it removes the folders that this leaves empty. */
function deleteFile(path: string, roots: readonly string[]): void {
  rmSync(path);
  for (
    let folder = dirname(path);
    !roots.includes(folder) && readdirSync(folder).length === 0;
    folder = dirname(folder)
  )
    rmdirSync(folder);
}

function describeForAgent({ label, ref }: UndoPlan, undone: readonly FileChange[]): string {
  const names = undone
    .slice(0, MAX_NAMED_FILES)
    .map(({ path, after }) => `- ${path} (${after ? 'restored' : 'removed'})`);
  const more = undone.length > names.length ? [`- and ${undone.length - names.length} more`] : [];
  return [
    `paqad: the user undid ${label} in ${ref.root}. These files are back as they were before it:`,
    ...names,
    ...more,
    'Read them again before you edit them, and do not repeat the change unless the user asks for it.',
  ].join('\n');
}
