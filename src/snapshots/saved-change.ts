import { listFolder } from '../state/files.ts';
import { findCheckout, type Checkout } from '../project/checkout.ts';
import { fileSafe } from '../state/paths.ts';
import { readRecord, writeRecord } from '../state/records.ts';
import { uniqueId } from '../text/short-hash.ts';
import type { BlamedChange, SnapshotId } from './snapshot.ts';
import { locateStore, storePath } from './store.ts';

/** Small plain data that stands for a saved change: fit for a journal row or a stored verdict. */
export type ChangeRef = { readonly root: string; readonly id: string };

export type SavedChange = {
  readonly kind: 'command' | 'turn' | 'undo';
  readonly at: number;
  /** What made it, to follow "Undo": a masked command in backticks, or "the turn". */
  readonly label: string;
  /** The session to tell of an undo. */
  readonly sessionKey?: string;
  readonly files: readonly BlamedChange[];
  /** The tree before it, whose ignore rules tell a new file from one that only came into view. */
  readonly before?: SnapshotId;
  /** Why files may be missing from the list. */
  readonly failure?: string;
};

export function saveChange(checkout: Checkout, change: Omit<SavedChange, 'at'>): ChangeRef {
  const id = uniqueId();
  writeRecord(storePath(locateStore(checkout), 'changes', `${id}.json`), {
    ...change,
    root: checkout.root,
    at: Date.now(),
  });
  return { root: checkout.root, id };
}

/** Throws when it has been pruned. */
export function readSavedChange({ root, id }: ChangeRef): SavedChange {
  const change = readRecord<SavedChange>(storePath(locateStore(findCheckout(root)), 'changes', `${fileSafe(id)}.json`));
  if (!change) throw new Error(`There is no snapshot of change ${id} in ${root}. It may have been pruned.`);
  return change;
}

/** Newest first. */
export function listSavedChanges(checkout: Checkout): (SavedChange & ChangeRef)[] {
  const folder = storePath(locateStore(checkout), 'changes');
  return listFolder(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => {
      const change = readRecord<SavedChange & { root: string }>(`${folder}/${name}`);
      return change?.root === checkout.root ? [{ ...change, id: name.replace(/\.json$/, '') }] : [];
    })
    .sort((first, second) => second.at - first.at);
}
